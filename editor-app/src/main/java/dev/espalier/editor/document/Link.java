package dev.espalier.editor.document;

/** How well a session reaches its world. */
public enum Link {
    UP,
    /** The game is there but is not reaching its sync point. */
    STALLED,
    GONE
}
