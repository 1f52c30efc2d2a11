package dev.espalier.ecs.internal.core.binding;

import dev.espalier.reflect.schema.TypeDef;
import dev.espalier.reflect.value.FieldPath;
import dev.espalier.reflect.value.Value;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.LongUnaryOperator;
import org.jspecify.annotations.Nullable;

/** Converts and edits the components of one type. Methods that change a component return it, or its replacement. */
public sealed interface PoolBinding permits ClassBinding, ValueBinding {
    TypeDef def();

    @Nullable
    Class<?> javaType();

    /** The type's name for a message; it needs no reflection. */
    String label();

    /** An estimate of one component's own size. */
    int bytesEach();

    /** The size of a field of this type, with compressed references. */
    static int bytesOf(Class<?> fieldType) {
        return switch (fieldType.getName()) {
            case "long", "double" -> 8;
            case "short", "char" -> 2;
            case "byte", "boolean" -> 1;
            default -> 4;
        };
    }

    Value read(Object raw, FieldPath path);

    Object write(Object raw, FieldPath path, Value value);

    /** Captures what {@link #restore} needs to return this path to its present state. */
    @Nullable
    Object remember(Object raw, FieldPath path);

    Object restore(Object raw, FieldPath path, @Nullable Object remembered);

    Object decode(Value value, @Nullable Object previous);

    Object copy(Object raw, LongUnaryOperator relink);

    /** Runs an editor action. One that gives a record its replacement hands that to {@code replace}. */
    Value invoke(Object raw, String action, List<Value> arguments, Consumer<Object> replace);
}
