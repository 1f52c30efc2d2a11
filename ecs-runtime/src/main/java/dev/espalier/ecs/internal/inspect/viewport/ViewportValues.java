package dev.espalier.ecs.internal.inspect.viewport;

import dev.espalier.ecs.internal.access.PoolAccess;
import dev.espalier.reflect.internal.values.ValueTrees;
import dev.espalier.reflect.value.FieldPath;
import dev.espalier.reflect.value.Num;
import dev.espalier.reflect.value.Value;
import dev.espalier.reflect.value.ValueException;
import java.util.Objects;

/** Reads what the viewport draws from values, which may lack a field or hold another kind in it. */
final class ViewportValues {
    private ViewportValues() {}

    /** The value at a path of a component, or the null value if there is none. */
    static Value read(PoolAccess pool, long entity, FieldPath path) {
        try {
            return pool.raw(entity) instanceof Value whole
                    ? Objects.requireNonNullElse(ValueTrees.at(whole, path), Value.ofNull())
                    : pool.read(entity, path);
        } catch (ValueException absent) {
            return Value.ofNull();
        }
    }

    /** Converts a value to a number, including NaN and the infinities. */
    static double number(Value value, double otherwise) {
        boolean nonFinite = value instanceof Value.Text text
                && (text.value().equals("NaN") || text.value().endsWith("Infinity"));
        try {
            return value instanceof Num || nonFinite ? value.asDouble() : otherwise;
        } catch (ValueException e) {
            return otherwise;
        }
    }
}
