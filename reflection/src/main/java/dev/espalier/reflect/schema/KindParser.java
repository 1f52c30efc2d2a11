package dev.espalier.reflect.schema;

import dev.espalier.reflect.value.Value;
import dev.espalier.reflect.value.ValueException;

/** Reads the stored form of a {@link Kind}. */
final class KindParser {
    private static final int MAX_DEPTH = 32;

    private final String text;
    private int at;

    KindParser(String text) {
        this.text = text;
    }

    Kind whole() {
        Kind kind = kind(0);
        require(at == text.length());
        return kind;
    }

    private Kind kind(int depth) {
        require(depth < MAX_DEPTH);
        String word = word();
        Kind kind = take('<') ? generic(word, depth + 1) : plain(word);
        return take('?') ? new Kind.OptionalOf(kind) : kind;
    }

    private Kind generic(String word, int depth) {
        Kind kind = switch (word) {
            case "list" -> new Kind.ListOf(kind(depth));
            case "set" -> new Kind.SetOf(kind(depth));
            case "opaque" -> new Kind.Opaque(word());
            default -> {
                require(word.equals("map") || word.equals("orderedmap"));
                Kind key = kind(depth);
                require(take(','));
                yield new Kind.MapOf(key, kind(depth), word.equals("orderedmap"));
            }
        };
        require(take('>'));
        return kind;
    }

    private static Kind plain(String word) {
        for (Kind.Scalar scalar : Kind.Scalar.values()) {
            if (scalar.toString().equals(word)) {
                return scalar;
            }
        }
        return new Kind.Named(word);
    }

    private String word() {
        int start = at;
        while (at < text.length() && "<>,?".indexOf(text.charAt(at)) < 0) {
            at++;
        }
        String word = text.substring(start, at).strip();
        require(!word.isEmpty());
        return word;
    }

    private boolean take(char c) {
        boolean found = at < text.length() && text.charAt(at) == c;
        at += found ? 1 : 0;
        return found;
    }

    private void require(boolean holds) {
        if (!holds) {
            throw ValueException.expected("a kind such as float, int? or list<string>", Value.of(text));
        }
    }
}
