package dev.espalier.ecs.internal.inspect.viewport;

import dev.espalier.ecs.internal.inspect.protocol.RecordCodec;
import dev.espalier.reflect.value.FieldPath;
import dev.espalier.reflect.value.Value;
import org.jspecify.annotations.Nullable;

/**
 * The component and fields in which a game keeps its own positions.
 *
 * @param type the full name of the component
 */
public record PositionFields(String type, FieldPath x, FieldPath y) {
    static @Nullable PositionFields fromValue(@Nullable Value value) {
        return value == null || value.isNull() ? null : RecordCodec.fromValue(PositionFields.class, value);
    }

    static Value toValue(@Nullable PositionFields fields) {
        return fields == null ? Value.ofNull() : RecordCodec.toValue(fields);
    }
}
