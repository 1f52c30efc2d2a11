package dev.espalier.ecs.internal.inspect.diff;

import dev.espalier.reflect.value.FieldPath;
import dev.espalier.reflect.value.Value;
import dev.espalier.reflect.value.ValueException;
import org.jspecify.annotations.Nullable;

/** Applies a {@link EntityChange.FieldChanged} to a value that may have changed since it was compared. */
public final class FieldChangeApplier {
    private FieldChangeApplier() {}

    /**
     * Returns the value with a part written, or removed if the part is null. Returns null if the path no longer exists.
     */
    public static @Nullable Value with(Value whole, FieldPath path, @Nullable Value part) {
        try {
            if (part != null) {
                return path.set(whole, part);
            }
            int last = path.steps().size() - 1;
            if (last < 0 || !(path.steps().get(last) instanceof FieldPath.Key key)) {
                return null;
            }
            FieldPath holder = path.prefix(last);
            return holder.set(whole, holder.get(whole).asStruct().without(key.name()));
        } catch (ValueException noSuchPlace) {
            return null;
        }
    }
}
