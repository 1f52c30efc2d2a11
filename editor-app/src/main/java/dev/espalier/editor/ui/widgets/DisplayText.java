package dev.espalier.editor.ui.widgets;

import java.util.List;
import java.util.Locale;

/** Formats counts and text for labels and messages. */
public final class DisplayText {
    private DisplayText() {}

    public static String number(long count) {
        return String.format(Locale.ROOT, "%,d", count);
    }

    /** Such as "1 entity" or "12,408 entities". */
    public static String count(long number, String one, String many) {
        return number(number) + " " + (number == 1 ? one : many);
    }

    public static String entities(long number) {
        return count(number, "entity", "entities");
    }

    public static String memory(long bytes) {
        double amount = (double) bytes;
        for (String unit : List.of("B", "KB", "MB")) {
            if (amount < 999.5) {
                return String.format(
                        Locale.ROOT, amount < 9.95 && !unit.equals("B") ? "%.1f %s" : "%.0f %s", amount, unit);
            }
            amount /= 1024;
        }
        return String.format(Locale.ROOT, "%.1f GB", amount);
    }

    /** Text for a row, which has room for one short line. */
    public static String oneLine(String text) {
        String start = text.length() > 200 ? text.substring(0, 200) + "…" : text;
        return start.replace('\n', ' ').replace('\r', ' ');
    }
}
