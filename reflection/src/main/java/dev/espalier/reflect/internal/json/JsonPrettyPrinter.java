package dev.espalier.reflect.internal.json;

import dev.espalier.reflect.value.Value;
import java.util.Map;
import java.util.StringJoiner;

/** Writes JSON for people and git: whatever fits on a line stays on one, and the rest has a line for each part. */
public final class JsonPrettyPrinter {
    private static final int WIDTH = 120;

    private JsonPrettyPrinter() {}

    /** The text of a whole file, with LF line ends. */
    public static String of(Value value) {
        return text(value, "", WIDTH) + "\n";
    }

    private static String text(Value value, String indent, int taken) {
        String flat = value.toString();
        if (taken + flat.length() <= WIDTH) {
            return flat;
        }
        String inner = indent + "  ";
        if (value instanceof Value.Struct struct && !struct.fields().isEmpty()) {
            StringJoiner out = new StringJoiner(",\n", "{\n", "\n" + indent + "}");
            for (Map.Entry<String, Value> field : struct.fields().entrySet()) {
                String start = inner + Value.of(field.getKey()) + ": ";
                out.add(start + text(field.getValue(), inner, start.length()));
            }
            return out.toString();
        }
        if (value instanceof Value.Items list && !list.items().isEmpty()) {
            StringJoiner out = new StringJoiner(",\n", "[\n", "\n" + indent + "]");
            list.items().forEach(item -> out.add(inner + text(item, inner, inner.length())));
            return out.toString();
        }
        return flat;
    }
}
