package dev.espalier.editor.cli;

import dev.espalier.reflect.value.Value;
import java.util.ArrayList;
import java.util.List;

/** Keeps the results of {@code espalier mcp} small, and says in each place what was left out. */
final class McpResultText {
    static final int MAX_CHARACTERS = 16_000;

    private static final int MAX_ITEMS = 200;
    private static final int MAX_DEPTH = 24;
    private static final int CHARACTERS_PER_ITEM = 20;
    private static final String ROWS = "rows";

    private McpResultText() {}

    /**
     * A result with one page of rows, as many as fit, and the offset of the next page if there is one.
     *
     * @param rows those from {@code offset} on
     * @param more whether any follow those
     */
    static Value.Struct page(Value.Struct result, List<Value> rows, long offset, boolean more) {
        List<Value> kept = new ArrayList<>();
        int room = MAX_CHARACTERS / 2;
        for (Value row : rows) {
            Value shortened = shorten(row, MAX_CHARACTERS / 4);
            room -= shortened.toString().length();
            if (room < 0) {
                break;
            }
            kept.add(shortened);
        }
        Value.Struct page = result.with(ROWS, Value.items(kept));
        return more || kept.size() < rows.size() ? page.with("next", Value.of(offset + kept.size())) : page;
    }

    /** The JSON of a result, whose rows {@link #page} has already fitted. */
    static String of(Value.Struct result) {
        Value rows = result.get(ROWS);
        return rows.isNull()
                ? shorten(result, MAX_CHARACTERS).toString()
                : shorten(result.without(ROWS), MAX_CHARACTERS / 3)
                        .asStruct()
                        .with(ROWS, rows)
                        .toString();
    }

    static String cut(String text) {
        return cut(text, MAX_CHARACTERS / 4);
    }

    private static String cut(String text, int length) {
        if (text.length() <= length) {
            return text;
        }
        int end = Character.isLowSurrogate(text.charAt(length)) ? length - 1 : length;
        return text.substring(0, end) + "… (" + (text.length() - end) + " more characters)";
    }

    /** Cuts lists, texts and at last levels, no more than it takes to fit. */
    private static Value shorten(Value value, int characters) {
        Value shortened = value;
        int items = MAX_ITEMS;
        int depth = MAX_DEPTH;
        while (depth > 0 && shortened.toString().length() > characters) {
            shortened = shorten(value, items, depth);
            if (items > 3) {
                items /= 2;
            } else {
                depth--;
            }
        }
        return shortened;
    }

    private static Value shorten(Value value, int items, int depth) {
        if (value instanceof Value.Text text) {
            return Value.of(cut(text.value(), items * CHARACTERS_PER_ITEM));
        }
        if (value instanceof Value.Items list) {
            int shown = depth == 0 ? 0 : Math.min(items, list.items().size());
            List<Value> kept = new ArrayList<>();
            list.items().subList(0, shown).forEach(item -> kept.add(shorten(item, items, depth - 1)));
            if (shown < list.items().size()) {
                kept.add(Value.of("… (" + (list.items().size() - shown) + " more items)"));
            }
            return Value.items(kept);
        }
        if (value instanceof Value.Struct struct) {
            // A missing field misleads more than a missing item, so more of them are kept.
            int shown = depth == 0 ? 0 : Math.min(8 * items, struct.size());
            Value.Struct.Builder kept = Value.struct();
            struct.fields().entrySet().stream()
                    .limit(shown)
                    .forEach(field -> kept.put(
                            cut(field.getKey(), 2 * items * CHARACTERS_PER_ITEM),
                            shorten(field.getValue(), items, depth - 1)));
            return (shown < struct.size() ? kept.put("…", (struct.size() - shown) + " more fields") : kept).build();
        }
        return value;
    }
}
