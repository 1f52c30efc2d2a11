package dev.espalier.inspector.internal.engines.common;

import org.jspecify.annotations.Nullable;

/**
 * Holds the only strong reference to a {@link ForeignWorld}. The game's world holds this, so both are collected
 * together. The reference can be cleared from any thread, unlike an entry in one of the engine's lists.
 */
public final class ForeignWorldHolder {
    private volatile @Nullable ForeignWorld kept;

    ForeignWorldHolder(ForeignWorld kept) {
        this.kept = kept;
    }

    /** Null once the agent has detached. */
    public @Nullable ForeignWorld world() {
        return kept;
    }

    void drop() {
        kept = null;
    }
}
