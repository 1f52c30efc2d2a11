package dev.espalier.reflect.value;

import java.util.Map;

/** Formats a value as canonical JSON on one line. Scene files depend on every byte of this. */
final class CanonicalJsonWriter {
    private CanonicalJsonWriter() {}

    static String of(Value value) {
        StringBuilder out = new StringBuilder();
        write(value, out);
        return out.toString();
    }

    private static void write(Value value, StringBuilder out) {
        String separator = "";
        if (value instanceof Value.Text text) {
            quote(text.value(), out);
        } else if (value instanceof Value.Ref ref) {
            out.append("{\"$entity\": ");
            quote(ref.target(), out);
            out.append('}');
        } else if (value instanceof Value.Items list) {
            out.append('[');
            for (Value item : list.items()) {
                write(item, out.append(separator));
                separator = ", ";
            }
            out.append(']');
        } else if (value instanceof Value.Struct struct) {
            out.append('{');
            for (Map.Entry<String, Value> field : struct.fields().entrySet()) {
                quote(field.getKey(), out.append(separator));
                write(field.getValue(), out.append(": "));
                separator = ", ";
            }
            out.append('}');
        } else {
            out.append(value);
        }
    }

    private static void quote(String text, StringBuilder out) {
        out.append('"');
        for (int i = 0; i < text.length(); ) {
            int c = text.codePointAt(i);
            i += Character.charCount(c);
            switch (c) {
                case '"' -> out.append("\\\"");
                case '\\' -> out.append("\\\\");
                case '\n' -> out.append("\\n");
                case '\r' -> out.append("\\r");
                case '\t' -> out.append("\\t");
                default -> {
                    // Half a surrogate pair has no UTF-8 form, so only an escape keeps it.
                    if (c < ' ' || (c >= Character.MIN_SURROGATE && c <= Character.MAX_SURROGATE)) {
                        out.append("\\u").append(Integer.toHexString(0x10000 | c), 1, 5);
                    } else {
                        out.appendCodePoint(c);
                    }
                }
            }
        }
        out.append('"');
    }
}
