package dev.espalier.editor.panels.tables;

import dev.espalier.ecs.internal.inspect.query.QueryText;
import dev.espalier.reflect.schema.Schema;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * What was typed in a table's box, and the query text that it stands for.
 *
 * @param additions where the query has text that was not typed, in order
 */
record TableFilter(String typed, String expr, List<Addition> additions) {
    private static final Pattern QUERY_SIGN = Pattern.compile("[<>=!~,|?]");
    private static final Pattern OPERATOR = Pattern.compile("\\s*[<>=!~]");
    private static final Pattern TOKEN =
            Pattern.compile("([\"'`])(?:\\\\.|(?!\\1).)*+\\1?|\\p{javaJavaIdentifierPart}++|!=|!~|\\S", Pattern.DOTALL);
    private static final Set<String> BEFORE_TERM = Set.of("", ",", "|", "(", "!", "?");

    /** Characters added before an index of the typed text; the count is negative where a word was replaced. */
    record Addition(int at, int length) {}

    static TableFilter ofQuery(String typed) {
        return new TableFilter(typed, typed, List.of());
    }

    /**
     * Narrows a pool: plain words search the names, and in query text the pool's fields need no type before them.
     *
     * @param fields the pool's field names; empty for a bare value, which is called {@code value}
     */
    static TableFilter ofPool(String pool, Set<String> fields, Schema schema, String typed) {
        String type = QueryText.typeName(pool);
        if (typed.isBlank()) {
            return new TableFilter(typed, type, List.of());
        }
        if (!QUERY_SIGN.matcher(typed).find()) {
            return new TableFilter(typed, type + ", name ~ " + QueryText.quote(typed.strip()), List.of());
        }
        StringBuilder expr = new StringBuilder(type + ", ");
        List<Addition> additions = new ArrayList<>(List.of(new Addition(0, expr.length())));
        String previous = "";
        int copied = 0;
        for (Matcher token = TOKEN.matcher(typed); token.find(); previous = token.group()) {
            String word = token.group();
            boolean bare = fields.isEmpty() && word.equals("value");
            if (BEFORE_TERM.contains(previous)
                    && (bare || fields.contains(word) || looksLikeField(word, typed.substring(token.end()), schema))) {
                String subject = bare ? type : type + "." + word;
                expr.append(typed, copied, token.start()).append(subject);
                additions.add(new Addition(token.start(), subject.length() - word.length()));
                copied = token.end();
            }
        }
        return new TableFilter(typed, expr.append(typed, copied, typed.length()).toString(), additions);
    }

    /** A misspelt field should get "has no field" and a hint, and an untyped pool has fields that no row has shown. */
    private static boolean looksLikeField(String word, String rest, Schema schema) {
        return Character.isLowerCase(word.charAt(0))
                && !Set.of("name", "entity").contains(word)
                && schema.candidates(word).isEmpty()
                && OPERATOR.matcher(rest).lookingAt();
    }

    /** Whether {@code !Type} is one of the query's terms, so that the type's columns would stay empty. */
    boolean excludes(String type) {
        return Pattern.compile("(^|,)\\s*!\\s*" + Pattern.quote(QueryText.typeName(type)) + "\\s*(,|$)")
                .matcher(expr)
                .find();
    }

    /** The column of the typed text that a column of the query comes from; both count from 1. */
    int typedColumn(int column) {
        int index = column - 1;
        for (Addition addition : additions) {
            if (index >= addition.at()) {
                index = Math.max(addition.at(), index - addition.length());
            }
        }
        return Math.min(index, typed.length()) + 1;
    }
}
