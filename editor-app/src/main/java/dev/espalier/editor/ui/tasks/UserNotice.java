package dev.espalier.editor.ui.tasks;

/** A message to the user. */
public record UserNotice(Level level, String text) {

    /** How much attention a message needs. */
    public enum Level {
        INFO,
        WARNING,
        ERROR
    }
}
