package dev.espalier.ecs.internal.merge;

import java.util.Locale;

/** One of the two branches of a merge. */
public enum Side {
    OURS,
    THEIRS;

    /** Its key in a conflict. */
    public String key() {
        return name().toLowerCase(Locale.ROOT);
    }

    Side other() {
        return this == OURS ? THEIRS : OURS;
    }
}
