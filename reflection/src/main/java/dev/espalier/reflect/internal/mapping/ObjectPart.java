package dev.espalier.reflect.internal.mapping;

import dev.espalier.reflect.value.FieldPath;
import dev.espalier.reflect.value.ValueException;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * A field, item or entry of an object, reached by one step of a path.
 *
 * @param exists false for a map key that a write would add
 * @param pinned whether a new value goes into the object that is there, rather than in its place
 * @param required whether the game expects an object there, and never null
 * @param replace stores another part, and returns the owner: the same one if it is mutable, else a rebuilt one
 */
record ObjectPart(
        TypeModel model,
        @Nullable Object value,
        boolean exists,
        boolean pinned,
        boolean required,
        Function<@Nullable Object, Object> replace) {
    ObjectPart(TypeModel model, @Nullable Object value, boolean exists, Function<@Nullable Object, Object> replace) {
        this(model, value, exists, false, false, replace);
    }

    ObjectPart(TypeModel model, @Nullable Object value, Function<@Nullable Object, Object> replace) {
        this(model, value, true, replace);
    }

    static int index(FieldPath.Step step, int size) {
        if (!(step instanceof FieldPath.Index index)) {
            throw problem("a list has items, not fields");
        }
        if (index.position() < 0 || index.position() >= size) {
            throw problem("no such item; the list has " + size);
        }
        return index.position();
    }

    static String key(FieldPath.Step step) {
        if (step instanceof FieldPath.Key key) {
            return key.name();
        }
        throw problem("an object has fields, not items");
    }

    static ValueException problem(String text) {
        return new ValueException(FieldPath.root(), text);
    }
}
