package dev.espalier.ecs.internal.inspect.query;

import dev.espalier.reflect.schema.Schema;
import dev.espalier.reflect.schema.TypeDef;
import java.util.List;
import java.util.regex.Pattern;

/** Quotes user input for use in query text, so that it is never parsed as query syntax. */
public final class QueryText {
    private static final Pattern PLAIN = Pattern.compile("[A-Za-z_$][\\w$]*+(\\.[A-Za-z_$][\\w$]*+)*+");

    private QueryText() {}

    /** A string literal, as in {@code "name ~ " + quote(typed)}. */
    public static String quote(String text) {
        return enclose(text, "\"");
    }

    /** Formats a type's name for a query or a sort: in backticks, unless it is plain. */
    public static String typeName(String name) {
        boolean reserved = QuerySubject.isKeyword(name);
        return !reserved && PLAIN.matcher(name).matches() ? name : enclose(name, "`");
    }

    /** Refuses text that does not parse. */
    public static void check(String expr) {
        var unused = QueryParser.query(expr);
    }

    /** The types that a query names, in order of first mention: the components that its rows can hold. */
    public static List<TypeDef> typesIn(String expr, Schema schema) {
        return QueryParser.query(expr).subjects().stream()
                .filter(QuerySubject::isComponent)
                .map(subject -> QueryField.of(schema, subject).type())
                .distinct()
                .toList();
    }

    private static String enclose(String text, String mark) {
        return mark + text.replace("\\", "\\\\").replace(mark, "\\" + mark) + mark;
    }
}
