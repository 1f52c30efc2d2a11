package dev.espalier.editor.scene.merge;

import java.util.Locale;

/** One of the two branches of a merge. */
public enum MergeSide {
    OURS,
    THEIRS;

    /** Its key in a conflict. */
    public String key() {
        return name().toLowerCase(Locale.ROOT);
    }

    MergeSide other() {
        return this == OURS ? THEIRS : OURS;
    }
}
