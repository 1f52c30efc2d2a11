package dev.espalier.inspector.internal.foreign;

import org.jspecify.annotations.Nullable;

/**
 * The one strong path to a {@link ForeignWorld}, held by the game's world, so that both are collected together. It can
 * be cut from any thread, which a list inside the engine cannot.
 */
public final class Keeper {
    private volatile @Nullable ForeignWorld kept;

    Keeper(ForeignWorld kept) {
        this.kept = kept;
    }

    /** Null once the agent has left. */
    public @Nullable ForeignWorld world() {
        return kept;
    }

    void drop() {
        kept = null;
    }
}
