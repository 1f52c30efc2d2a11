package dev.espalier.editor.panels.fields;

/** Preserves line endings when text passes through a text box, which supports only LF. */
final class LineEndings {
    private LineEndings() {}

    /** Whether a box of several lines can hold this text without losing any of it. */
    static boolean fitsTextBox(String text) {
        return shown(text).chars().noneMatch(c -> (c < ' ' && c != '\n' && c != '\t') || c == 0x7f);
    }

    static String shown(String stored) {
        return isCrlf(stored) ? stored.replace("\r\n", "\n") : stored;
    }

    /** The typed text with the line ends of the text that it replaces. */
    static String stored(String typed, String replaced) {
        return isCrlf(replaced) ? typed.replace("\n", "\r\n") : typed;
    }

    private static boolean isCrlf(String text) {
        return text.contains("\r\n") && text.replace("\r\n", "").indexOf('\n') < 0;
    }
}
