package dev.espalier.editor.feedback;

/** A message to the user. */
public record Notice(Level level, String text) {

    /** How much attention a message needs. */
    public enum Level {
        INFO,
        WARNING,
        ERROR
    }
}
