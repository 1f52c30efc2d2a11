package dev.espalier.reflect.internal.mapping;

import dev.espalier.reflect.value.FieldPath;
import dev.espalier.reflect.value.Value;
import dev.espalier.reflect.value.ValueException;
import org.jspecify.annotations.Nullable;

/** A place inside a mutable object, which a write changes without replacing that object. */
public record ObjectSite(TypeModel model, Object object, FieldPath path) {
    public ObjectSite at(FieldPath other) {
        return new ObjectSite(model, object, other);
    }

    /** How many items the object has, if it is a collection. */
    public int size() {
        return model.size(object);
    }

    public Value read() {
        return ObjectPathAccess.read(model, object, path);
    }

    public void write(Value value) {
        var unused = ObjectPathAccess.write(model, object, path, value);
    }

    public void set(@Nullable Object part) {
        var unused = ObjectPathAccess.set(model, object, path, part);
    }

    /** Returns an action that restores the objects that are there now. */
    public Runnable remember() {
        try {
            ObjectSnapshot contents = ObjectPathAccess.remember(model, object, path);
            return () -> set(contents.restore());
        } catch (ValueException e) {
            if (path.steps().size() <= 1) {
                throw e;
            }
            // What lies inside a codec's value has no object of its own.
            return at(path.prefix(path.steps().size() - 1)).remember();
        }
    }

    /** Null unless the place holds a collection. */
    public @Nullable CollectionEditor editor() {
        return ObjectPathAccess.editor(model, object, path);
    }
}
