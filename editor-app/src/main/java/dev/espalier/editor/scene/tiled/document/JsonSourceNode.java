package dev.espalier.editor.scene.tiled.document;

import com.fasterxml.jackson.core.JsonParser;
import dev.espalier.reflect.internal.json.JsonValueReader;
import dev.espalier.reflect.value.Num;
import dev.espalier.reflect.value.Value;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** A JSON value with all of its text: spacing, comments and the spelling of numbers. A list of numbers stays text. */
final class JsonSourceNode {
    /** Tiled indents by this much for each list, and one space more for an object's keys. */
    private static final String TILED_INDENT = " ".repeat(7);

    /** A member or an item. Its lead is the text before it, or null to have that laid out. */
    static final class Entry {
        @Nullable
        String lead;

        String key = "";

        /** The quoted key and the colon; null for a new member. */
        @Nullable
        String label;

        JsonSourceNode value;
        String trail = "";

        Entry(JsonSourceNode value) {
            this.value = value;
        }
    }

    /** How the file writes what it has. Tiled has a style of its own, and also escapes slashes. */
    record Style(TextLayout layout, boolean tiled, String colon) {}

    final List<Entry> entries = new ArrayList<>();

    /** The whole text of a value that has no entries, or else its opening bracket. */
    String text;

    /** Whether it is a new list of numbers, whose line breaks are yet to be indented. */
    boolean hasRows;

    private final boolean container;
    private @Nullable String tail;
    private boolean trailingComma;

    private JsonSourceNode(String text, boolean container) {
        this.text = text;
        this.container = container;
    }

    static JsonSourceNode object() {
        return new JsonSourceNode("{", true);
    }

    static JsonSourceNode list() {
        return new JsonSourceNode("[", true);
    }

    static JsonSourceNode verbatim(String text) {
        return new JsonSourceNode(text, false);
    }

    static JsonSourceNode of(Value value, Style style) {
        if (value instanceof Value.Struct struct) {
            JsonSourceNode object = object();
            struct.fields().forEach((key, part) -> object.put(key, of(part, style)));
            return object;
        }
        if (value instanceof Value.Items list && !list.items().stream().allMatch(Num.class::isInstance)) {
            JsonSourceNode items = list();
            items.setItems(list.items().stream().map(it -> of(it, style)).toList());
            return items;
        }
        if (value instanceof Value.Items numbers) {
            return verbatim(numbers.items().stream()
                    .map(TiledPart::plain)
                    .collect(Collectors.joining(style.layout.isCompact() ? "," : ", ", "[", "]")));
        }
        String text = value instanceof Num ? TiledPart.plain(value) : value.toString();
        return verbatim(style.tiled ? text.replace("/", "\\/") : text);
    }

    /** Reads well-formed JSON into a node without brackets, whose one entry is the root. */
    static JsonSourceNode parse(String text) {
        JsonSourceNode document = new JsonSourceNode("", true);
        new Parser(text).entries(document);
        return document;
    }

    boolean isObject() {
        return container && text.equals("{");
    }

    boolean isList() {
        return container && text.equals("[");
    }

    /** A text without its quotes and escapes, or a number or a flag as it is written. */
    String scalar() {
        if (!text.startsWith("\"")) {
            return container || text.equals("null") ? "" : text;
        }
        return text.indexOf('\\') < 0 ? text.substring(1, text.length() - 1) : unescaped(text);
    }

    private static String unescaped(String quoted) {
        try (JsonParser parser = JsonValueReader.TOLERANT.createParser(quoted)) {
            return parser.nextToken() == null ? "" : parser.getText();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    @Nullable
    JsonSourceNode get(String key) {
        return entries.stream()
                .filter(it -> it.key.equals(key))
                .map(it -> it.value)
                .reduce((first, last) -> last)
                .orElse(null);
    }

    /** Null removes the member. A new one goes where the alphabet has it, as in Tiled's files. */
    void put(String key, @Nullable JsonSourceNode value) {
        List<@Nullable String> leads = leads();
        List<Entry> found = entries.stream().filter(it -> it.key.equals(key)).toList();
        if (value == null) {
            entries.removeAll(found);
        } else if (found.isEmpty()) {
            Entry entry = new Entry(value);
            entry.key = key;
            entries.add(
                    (int) entries.stream()
                            .takeWhile(it -> it.key.compareTo(key) < 0)
                            .count(),
                    entry);
        } else {
            found.forEach(it -> it.value = value);
        }
        keepFirstLead(leads);
    }

    void setItems(List<JsonSourceNode> items) {
        List<@Nullable String> leads = leads();
        Map<JsonSourceNode, Entry> old = new HashMap<>();
        entries.forEach(it -> old.put(it.value, it));
        entries.clear();
        items.forEach(item -> entries.add(old.containsKey(item) ? old.get(item) : new Entry(item)));
        keepFirstLead(leads);
    }

    private List<@Nullable String> leads() {
        List<@Nullable String> leads = new ArrayList<>();
        entries.forEach(it -> leads.add(it.lead));
        return leads;
    }

    /** The first entry is often spaced unlike the rest, so spacing stays with the place. A comment stays with its entry. */
    private void keepFirstLead(List<@Nullable String> before) {
        if (entries.isEmpty() != before.isEmpty() && (tail == null || tail.isBlank())) {
            tail = null;
            trailingComma = false;
        }
        for (int i = 0; i < entries.size(); i++) {
            Entry entry = entries.get(i);
            String usual = before.size() > Math.min(i, 1) ? before.get(Math.min(i, 1)) : null;
            boolean wasFirst = i > 0 && !before.isEmpty() && Objects.equals(entry.lead, before.get(0));
            if (entry.lead == null || ((i == 0 || wasFirst) && entry.lead.isBlank())) {
                entry.lead = usual == null || usual.isBlank() ? usual : null;
            }
        }
    }

    void write(StringBuilder out, Style style) {
        TextLayout layout = style.layout;
        if (!container) {
            out.append(
                    hasRows
                            ? text.replace("\n", layout.lineAsLast(out) + (style.tiled ? "   " : layout.indent()))
                            : text);
            return;
        }
        String line = entries.isEmpty() ? "" : layout.lineAsLast(out);
        String inner = line + (style.tiled && isList() ? TILED_INDENT : layout.indent());
        out.append(text);
        for (int i = 0; i < entries.size(); i++) {
            Entry entry = entries.get(i);
            out.append(entry.lead != null ? entry.lead : (style.tiled && isList() && i > 0 ? " " : "") + inner);
            if (isObject()) {
                out.append(entry.label != null ? entry.label : Value.of(entry.key) + style.colon);
            }
            entry.value.write(out, style);
            out.append(entry.trail).append(i < entries.size() - 1 || trailingComma ? "," : "");
        }
        out.append(tail != null ? tail : style.tiled && isList() ? "" : line);
        out.append(isObject() ? "}" : isList() ? "]" : "");
    }

    private static final class Parser {
        private static final Pattern NUMBERS = Pattern.compile("\\[\\s*+\\d[\\d\\s,]*+]");

        private final String text;
        private int at;

        Parser(String text) {
            this.text = text;
        }

        void entries(JsonSourceNode holder) {
            String lead = space();
            while (at < text.length() && text.charAt(at) != '}' && text.charAt(at) != ']') {
                int start = at;
                String key = "";
                if (holder.isObject()) {
                    key = value().scalar();
                    space();
                    at++;
                    space();
                }
                String label = text.substring(start, at);
                Entry entry = new Entry(value());
                entry.lead = lead;
                entry.key = key;
                entry.label = label;
                holder.entries.add(entry);
                lead = space();
                holder.trailingComma = text.startsWith(",", at);
                if (holder.trailingComma) {
                    at++;
                    entry.trail = lead;
                    lead = space();
                }
            }
            holder.tail = lead;
            at++;
        }

        private JsonSourceNode value() {
            int start = at;
            char first = text.charAt(at);
            Matcher numbers = first == '[' ? NUMBERS.matcher(text).region(at, text.length()) : null;
            if (numbers != null && numbers.lookingAt()) {
                at = numbers.end();
            } else if (first == '{' || first == '[') {
                JsonSourceNode holder = first == '{' ? object() : list();
                at++;
                entries(holder);
                return holder;
            } else if (first == '"') {
                do {
                    at += text.charAt(at) == '\\' ? 2 : 1;
                } while (text.charAt(at) != '"');
                at++;
            } else {
                do {
                    at++;
                } while (at < text.length() && ",]}/ \t\r\n".indexOf(text.charAt(at)) < 0);
            }
            return verbatim(text.substring(start, at));
        }

        private String space() {
            int start = at;
            while (at < text.length()) {
                if (text.charAt(at) == '/') {
                    String end = text.startsWith("/*", at) ? "*/" : "\n";
                    int found = text.indexOf(end, at + 2);
                    at = found < 0 ? text.length() : found + end.length();
                } else if (Character.isWhitespace(text.charAt(at))) {
                    at++;
                } else {
                    break;
                }
            }
            return text.substring(start, at);
        }
    }
}
