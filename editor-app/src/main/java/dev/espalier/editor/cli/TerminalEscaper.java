package dev.espalier.editor.cli;

import java.io.PrintWriter;
import java.util.regex.Pattern;

/**
 * Escapes control characters, so that names from a file or a game cannot control the terminal. Tabs and line breaks are
 * kept; the others are escaped as in JSON, so JSON output keeps its meaning.
 */
final class TerminalEscaper extends PrintWriter {
    private static final Pattern CONTROL = Pattern.compile("[\\p{Cc}&&[^\t\r\n]]|\r(?!\n)");

    TerminalEscaper(PrintWriter out) {
        super(out, true);
    }

    static String of(String text) {
        return CONTROL.matcher(text)
                .replaceAll(control ->
                        String.format("\\\\u%04x", (int) control.group().charAt(0)));
    }

    @Override
    public void write(String text, int offset, int length) {
        String safe = of(text.substring(offset, offset + length));
        super.write(safe, 0, safe.length());
    }
}
