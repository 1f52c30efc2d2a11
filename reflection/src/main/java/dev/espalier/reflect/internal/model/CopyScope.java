package dev.espalier.reflect.internal.model;

import java.util.IdentityHashMap;
import java.util.function.LongUnaryOperator;

/**
 * The map of handles for a copy of several components at once. Given in place of a plain map, it makes an object that
 * two of the originals share one that their copies share.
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

    /** Says that an object has this copy already. */
    public void put(Object original, Object copy) {
        copies.put(original, copy);
    }
}
