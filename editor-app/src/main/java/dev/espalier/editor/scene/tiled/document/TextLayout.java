package dev.espalier.editor.scene.tiled.document;

/**
 * How a file breaks and indents its lines, for the parts that are added to it.
 *
 * @param newline empty for a file that is all on one line
 */
record TextLayout(String newline, String indent) {
    /** Takes the white space before the root's first child. */
    static TextLayout of(String lead) {
        int lineBreak = lead.lastIndexOf('\n');
        if (lineBreak < 0) {
            return new TextLayout("", "");
        }
        return new TextLayout(lead.contains("\r\n") ? "\r\n" : "\n", indentAt(lead, lineBreak + 1));
    }

    boolean isCompact() {
        return newline.isEmpty();
    }

    /** A line break, and the indentation of the line that a text ends in. */
    String lineAsLast(StringBuilder text) {
        return isCompact() ? "" : newline + indentAt(text, text.lastIndexOf("\n") + 1);
    }

    private static String indentAt(CharSequence text, int start) {
        int end = start;
        while (end < text.length() && (text.charAt(end) == ' ' || text.charAt(end) == '\t')) {
            end++;
        }
        return text.subSequence(start, end).toString();
    }
}
