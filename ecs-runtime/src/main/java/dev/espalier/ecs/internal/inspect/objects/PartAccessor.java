package dev.espalier.ecs.internal.inspect.objects;

import dev.espalier.reflect.value.FieldPath;
import dev.espalier.reflect.value.ValueException;
import java.util.function.BiConsumer;
import java.util.function.BiFunction;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Reads and writes one part of an owner for an edit, and so may run the game's code. It does not hold the owner. */
record PartAccessor(Function<Object, @Nullable Object> reader, BiConsumer<Object, @Nullable Object> writer) {
    static final PartAccessor NONE = new PartAccessor(owner -> null, (owner, value) -> {});

    /** A part of the copy that this accessor reads. The changed copy is written back. */
    PartAccessor through(PartAccessor inner) {
        return rebuilding(inner.reader, (copy, value) -> {
            inner.writer.accept(copy, value);
            return copy;
        });
    }

    /** A part of what this accessor reads, which is written by replacing the whole. */
    PartAccessor rebuilding(
            Function<Object, @Nullable Object> part, BiFunction<Object, @Nullable Object, Object> withPart) {
        return new PartAccessor(
                owner -> part.apply(whole(owner)),
                (owner, value) -> writer.accept(owner, withPart.apply(whole(owner), value)));
    }

    private Object whole(Object owner) {
        Object whole = reader.apply(owner);
        if (whole == null) {
            throw new ValueException(FieldPath.root(), "the object that held this value is gone");
        }
        return whole;
    }
}
