package dev.espalier.reflect.internal.mapping;

import java.util.IdentityHashMap;
import java.util.function.LongUnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * The handle mapping for copying several components at once. When it is passed in place of a plain mapping, an object
 * that two originals share is also shared by their copies.
 */
public final class CopyScope implements LongUnaryOperator {
    /** What only the world knows about the actors in a component that is being copied. */
    public interface Ownership {
        /** Whether the copy gets an actor of its own in place of this one. */
        boolean owns(Object actor);

        /** Whether this is a component of the entity that is being copied. */
        boolean isOriginal(Object object);

        /** Whether objects of this class stand for entities. */
        boolean isReference(Class<?> type);
    }

    final IdentityHashMap<Object, Object> copies = new IdentityHashMap<>(4);

    @Nullable
    Ownership ownership;

    private final LongUnaryOperator links;

    public CopyScope(LongUnaryOperator links) {
        this.links = links;
    }

    @Override
    public long applyAsLong(long handle) {
        return links.applyAsLong(handle);
    }

    /** Records an existing copy of an object. */
    public void put(Object original, Object copy) {
        copies.put(original, copy);
    }

    /** Without one, a copy of an actor is refused. */
    public void setOwnership(Ownership next) {
        ownership = next;
    }

    /** The copy of an object, or null. It is then forgotten. */
    public @Nullable Object take(Object original) {
        return copies.remove(original);
    }
}
