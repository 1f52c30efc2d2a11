package dev.espalier.ecs.internal.inspect.viewport;

import dev.espalier.ecs.patch.Edit;
import dev.espalier.reflect.internal.values.HandleBits;
import dev.espalier.reflect.schema.Kind;
import dev.espalier.reflect.value.FieldPath;
import dev.espalier.reflect.value.Value;

/**
 * The field in which an {@link MappedAspect} is stored.
 *
 * @param kind of the number, or of a list's coordinates; {@code ANY} if it is undeclared
 * @param unit what the stored number is multiplied by to be shown: not 1 for an angle in radians
 */
public record AspectField(String component, FieldPath path, Kind.Scalar kind, double unit) {
    /** A float of a standard component. */
    public static AspectField standard(String component, MappedAspect aspect) {
        return new AspectField(component, FieldPath.root().key(aspect.key()), Kind.Scalar.FLOAT, 1);
    }

    public boolean isWhole() {
        return kind != Kind.Scalar.FLOAT && kind != Kind.Scalar.DOUBLE && kind != Kind.Scalar.ANY;
    }

    /** The nearest number that can be stored here, as it would be shown. */
    public double fit(double shown) {
        double stored = shown / unit;
        return unit * (isWhole() ? Math.round(stored) : kind == Kind.Scalar.FLOAT ? (float) stored : stored) + 0.0;
    }

    public Value value(double shown) {
        double stored = shown / unit + 0.0;
        if (isWhole() || (kind == Kind.Scalar.ANY && stored == (int) stored)) {
            return Value.of(Math.round(stored));
        }
        return kind == Kind.Scalar.FLOAT ? Value.of((float) stored) : Value.of(stored);
    }

    public Edit set(long entity, double shown) {
        return Edit.set(HandleBits.text(entity), component, path, value(shown));
    }
}
