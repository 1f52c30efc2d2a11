package dev.espalier.reflect.value;

import java.util.ArrayList;
import java.util.List;
import java.util.function.IntPredicate;

/** Reads the text of a {@link FieldPath}. */
final class FieldPathParser {
    private static final int MAX_INDEX_DIGITS = 9;

    private final String text;
    private int at;

    FieldPathParser(String text) {
        this.text = text;
    }

    static boolean isPlain(int c) {
        return Character.isLetterOrDigit(c) || c == '_' || c == '$';
    }

    List<FieldPath.Step> steps() {
        List<FieldPath.Step> steps = new ArrayList<>();
        while (at < text.length()) {
            if (take('[')) {
                steps.add(take('"') ? new FieldPath.Key(quoted()) : new FieldPath.Index(index()));
                if (!take(']')) {
                    throw expected("]");
                }
            } else if (steps.isEmpty() || take('.')) {
                steps.add(new FieldPath.Key(run(FieldPathParser::isPlain, "a field name")));
            } else {
                throw expected(". or [");
            }
        }
        return steps;
    }

    private int index() {
        String digits = run(c -> c >= '0' && c <= '9', "an index or a quoted key");
        if (digits.length() > MAX_INDEX_DIGITS) {
            throw expected("a smaller index");
        }
        return Integer.parseInt(digits);
    }

    private String run(IntPredicate accepts, String what) {
        int start = at;
        while (at < text.length() && accepts.test(text.charAt(at))) {
            at++;
        }
        if (at == start) {
            throw expected(what);
        }
        return text.substring(start, at);
    }

    private String quoted() {
        StringBuilder key = new StringBuilder();
        while (!take('"')) {
            take('\\');
            if (at == text.length()) {
                throw expected("a closing quote");
            }
            key.append(text.charAt(at++));
        }
        return key.toString();
    }

    private boolean take(char c) {
        boolean found = at < text.length() && text.charAt(at) == c;
        at += found ? 1 : 0;
        return found;
    }

    private ValueException expected(String what) {
        return new ValueException(
                FieldPath.root(), "bad field path " + Value.of(text) + ": expected " + what + " at column " + (at + 1));
    }
}
