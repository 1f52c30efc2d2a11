package dev.espalier.editor.document;

/** The state of a session's connection to its world. */
public enum ConnectionState {
    UP,
    /** The game is running but is not reaching its sync point. */
    STALLED,
    GONE
}
