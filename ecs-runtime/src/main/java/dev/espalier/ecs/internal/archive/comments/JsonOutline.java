package dev.espalier.ecs.internal.archive.comments;

import dev.espalier.reflect.internal.json.JsonValueReader;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Finds the parts of well-formed JSON by offset. The JSON parser cannot, since it does not report comments. */
record JsonOutline(String text) {

    /**
     * A document, a member or an item.
     *
     * @param key null unless it is a member
     * @param start where its key starts, or else its value
     * @param end just past its value
     */
    record Part(@Nullable String key, int start, int value, int end) {}

    Part root() {
        int start = nextToken(0);
        return new Part(null, start, start, endOfValue(start));
    }

    boolean isContainer(Part part) {
        return isObject(part) || text.charAt(part.value()) == '[';
    }

    boolean isObject(Part part) {
        return text.charAt(part.value()) == '{';
    }

    List<Part> partsOf(Part container) {
        List<Part> parts = new ArrayList<>();
        int at = isContainer(container) ? nextToken(container.value() + 1) : container.end();
        while (at < container.end() - 1) {
            int first = endOfValue(at);
            int value = isObject(container) ? nextToken(first) : at;
            Part part = value == at
                    ? new Part(null, at, at, first)
                    : new Part(string(at, first), at, value, endOfValue(value));
            parts.add(part);
            at = nextToken(part.end());
        }
        return parts;
    }

    /** The step to a part. An item is identified by its id or name, by the key of a pair, or else by its value. */
    JsonComment.Step stepTo(Part part, int index) {
        if (part.key() != null) {
            return new JsonComment.Step(part.key(), JsonComment.Step.MEMBER);
        }
        List<Part> inner = partsOf(part);
        Part telling = isObject(part)
                ? member(inner, "id", member(inner, "name", member(inner, "$entity", part)))
                : inner.isEmpty() ? part : inner.get(0);
        return new JsonComment.Step(isContainer(telling) ? "" : scalar(telling), index);
    }

    private static Part member(List<Part> members, String key, Part otherwise) {
        return members.stream().filter(it -> key.equals(it.key())).findFirst().orElse(otherwise);
    }

    private String scalar(Part part) {
        return text.charAt(part.value()) == '"'
                ? string(part.value(), part.end())
                : text.substring(part.value(), part.end()).replaceFirst("\\.0+$", "");
    }

    private String string(int quote, int end) {
        String inside = text.substring(quote + 1, end - 1);
        return inside.indexOf('\\') < 0
                ? inside
                : JsonValueReader.parse(text.substring(quote, end)).asText();
    }

    /** Skips white space, commas, colons and comments. */
    int nextToken(int from) {
        int at = from;
        while (at < text.length() && (text.charAt(at) <= ' ' || ",:/".indexOf(text.charAt(at)) >= 0)) {
            at = text.charAt(at) == '/' ? endOfComment(at) : at + 1;
        }
        return at;
    }

    /** The start of the first comment in a range that starts between tokens; -1 if it has none. */
    int nextComment(int from, int to) {
        int at = from;
        while (at < to && text.charAt(at) != '/') {
            at = text.charAt(at) == '"' ? endOfString(at) : at + 1;
        }
        return at < to ? at : -1;
    }

    int endOfComment(int slash) {
        if (text.startsWith("/*", slash)) {
            return text.indexOf("*/", slash + 2) + 2;
        }
        return endOfLine(slash, text.length());
    }

    /** The first line end in a range, or else the end of the range. */
    int endOfLine(int from, int to) {
        int at = from;
        while (at < to && text.charAt(at) != '\n' && text.charAt(at) != '\r') {
            at++;
        }
        return at;
    }

    private int endOfString(int quote) {
        int at = quote + 1;
        while (text.charAt(at) != '"') {
            at += text.charAt(at) == '\\' ? 2 : 1;
        }
        return at + 1;
    }

    private int endOfValue(int start) {
        char first = text.charAt(start);
        int at = start;
        if (first != '"' && first != '{' && first != '[') {
            while (at < text.length() && text.charAt(at) > ' ' && ",]}/".indexOf(text.charAt(at)) < 0) {
                at++;
            }
            return at;
        }
        int depth = 0;
        do {
            char next = text.charAt(at);
            depth += next == '{' || next == '[' ? 1 : next == '}' || next == ']' ? -1 : 0;
            at = next == '"' ? endOfString(at) : next == '/' ? endOfComment(at) : at + 1;
        } while (depth > 0);
        return at;
    }
}
