package dev.espalier.editor.ui.paging;

import java.util.Locale;

/** Formats counts and text for display in lists. */
public final class ListText {
    private ListText() {}

    public static String number(long count) {
        return String.format(Locale.ROOT, "%,d", count);
    }

    public static String entities(int count) {
        return number(count) + (count == 1 ? " entity" : " entities");
    }

    /** Text for a row, which has room for one short line. */
    public static String oneLine(String text) {
        String start = text.length() > 200 ? text.substring(0, 200) + "…" : text;
        return start.replace('\n', ' ').replace('\r', ' ');
    }
}
