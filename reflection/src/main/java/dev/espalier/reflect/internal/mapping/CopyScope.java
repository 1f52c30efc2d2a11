package dev.espalier.reflect.internal.mapping;

import java.util.IdentityHashMap;
import java.util.function.LongUnaryOperator;

/**
 * The handle mapping for copying several components at once. When it is passed in place of a plain mapping, an object
 * that two originals share is also shared by their copies.
 */
public final class CopyScope implements LongUnaryOperator {
    final IdentityHashMap<Object, Object> copies = new IdentityHashMap<>(4);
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
}
