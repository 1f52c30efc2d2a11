package dev.espalier.ecs.internal.inspect.viewport;

import dev.espalier.reflect.value.FieldPath;
import dev.espalier.reflect.value.Value;
import org.jspecify.annotations.Nullable;

/**
 * The component and fields in which a game keeps its own positions.
 *
 * @param type the full name of the component
 */
public record PositionFields(String type, FieldPath x, FieldPath y) {

    static @Nullable PositionFields fromValue(Value value) {
        if (value.isNull()) {
            return null;
        }
        Value.Struct it = value.asStruct();
        return new PositionFields(
                it.get("type").asText(),
                FieldPath.parse(it.get("x").asText()),
                FieldPath.parse(it.get("y").asText()));
    }

    static Value toValue(@Nullable PositionFields fields) {
        return fields == null
                ? Value.ofNull()
                : Value.struct()
                        .put("type", fields.type)
                        .put("x", fields.x.toString())
                        .put("y", fields.y.toString())
                        .build();
    }
}
