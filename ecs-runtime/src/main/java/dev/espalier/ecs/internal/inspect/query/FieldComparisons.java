package dev.espalier.ecs.internal.inspect.query;

import dev.espalier.ecs.internal.inspect.protocol.QuerySyntaxException;
import dev.espalier.reflect.internal.values.HandleBits;
import dev.espalier.reflect.internal.values.ValueTrees;
import dev.espalier.reflect.internal.values.kinds.KindQueries;
import dev.espalier.reflect.schema.Kind;
import dev.espalier.reflect.schema.TypeDef;
import dev.espalier.reflect.value.Value;
import java.util.List;
import java.util.function.Predicate;
import java.util.function.ToIntFunction;
import java.util.function.ToLongFunction;
import org.jspecify.annotations.Nullable;

/** Builds the predicate for a comparison according to the field's kind, and refuses one that could never pass. */
final class FieldComparisons {
    private FieldComparisons() {}

    /** A test of a name, which may be absent. Running it allocates nothing. */
    static Predicate<@Nullable String> ofText(QueryOperator operator, QueryLiteral literal) {
        String text = literal.text();
        if (literal.isWord("null")) {
            requireEquality(operator, literal);
            return found -> operator.accepts(found == null ? 0 : 1);
        }
        if (operator == QueryOperator.CONTAINS) {
            return found -> found != null && contains(found, text);
        }
        return found -> operator.accepts(found == null ? QueryOperator.UNORDERED : compare(found, text));
    }

    static Predicate<Value> of(
            QueryField field, QueryOperator operator, QueryLiteral literal, ToLongFunction<QueryLiteral> entities) {
        if (literal.isWord("null")) {
            requireEquality(operator, literal);
            return value -> operator.accepts(value.isNull() ? 0 : 1);
        }
        if (operator == QueryOperator.CONTAINS) {
            return value -> !value.isNull() && contains(textOf(value), literal.text());
        }
        if (field.isClassName() && operator.isEquality()) {
            return value -> operator.accepts(
                    value instanceof Value.Text name && ("." + name.value()).endsWith("." + literal.text())
                            ? 0
                            : QueryOperator.UNORDERED);
        }
        ToIntFunction<Value> order = order(field, operator, literal, entities);
        return value -> operator.accepts(order.applyAsInt(value));
    }

    private static ToIntFunction<Value> order(
            QueryField field, QueryOperator operator, QueryLiteral literal, ToLongFunction<QueryLiteral> entities) {
        Kind kind = field.kind();
        boolean untyped = kind == Kind.Scalar.ANY;
        if (KindQueries.isNumber(kind) || (untyped && literal.isNumber())) {
            if (!literal.isNumber() && !NumberComparisons.isNumber(Value.of(literal.text()))) {
                throw literal.expected("a number");
            }
            return NumberComparisons.comparedWith(kind, literal.text());
        }
        if (kind == Kind.Scalar.BOOLEAN || (untyped && literal.isBoolean())) {
            if (!literal.isBoolean()) {
                throw literal.expected("true or false");
            }
            requireEquality(operator, literal);
            return equalTo(Value.of(literal.isWord("true")));
        }
        if (kind == Kind.Scalar.ENTITY || (untyped && literal.form() == QueryLiteral.Form.HANDLE)) {
            requireEquality(operator, literal);
            return reference(entities.applyAsLong(literal));
        }
        if (!field.constants().isEmpty()) {
            return constant(field, operator, literal);
        }
        boolean asset = field.target() != null && field.target().form() == TypeDef.Form.ASSET;
        if (!(kind instanceof Kind.Scalar) && !asset) {
            throw QuerySyntaxException.at(
                    literal.column(), "a value of kind " + kind + " takes only ~ and null; test a part of it");
        }
        if (literal.form() == QueryLiteral.Form.NUMBER || literal.form() == QueryLiteral.Form.HANDLE) {
            throw literal.expected("text in quotes");
        }
        ToIntFunction<Value> asText = value -> plain(value) instanceof Value.Text text
                ? compare(text.value(), literal.text())
                : QueryOperator.UNORDERED;
        if (untyped && operator.isEquality() && literal.text().startsWith("/")) {
            // Only the value can tell whether this is a name path or just text.
            return value -> value instanceof Value.Ref
                    ? reference(entities.applyAsLong(literal)).applyAsInt(value)
                    : asText.applyAsInt(value);
        }
        return asText;
    }

    private static ToIntFunction<Value> reference(long entity) {
        return equalTo(new Value.Ref(HandleBits.text(entity)));
    }

    private static ToIntFunction<Value> equalTo(Value wanted) {
        return value -> value.equals(wanted) ? 0 : QueryOperator.UNORDERED;
    }

    private static ToIntFunction<Value> constant(QueryField field, QueryOperator operator, QueryLiteral literal) {
        List<String> constants = field.constants();
        int wanted = constants.indexOf(literal.text());
        // Quotes let one look for a constant that a file still holds and the enum has lost.
        if (operator.isEquality() && (wanted >= 0 || literal.form() == QueryLiteral.Form.STRING)) {
            return equalTo(Value.of(literal.text()));
        }
        if (wanted < 0) {
            throw QuerySyntaxException.at(
                    literal.column(),
                    field.kind() + " has no constant " + literal.text()
                            + QueryNameHints.after(literal.text(), constants));
        }
        return value -> {
            int found = value instanceof Value.Text text ? constants.indexOf(text.value()) : -1;
            return found < 0 ? QueryOperator.UNORDERED : Integer.compare(found, wanted);
        };
    }

    private static void requireEquality(QueryOperator operator, QueryLiteral literal) {
        if (!operator.isEquality()) {
            throw QuerySyntaxException.at(literal.column(), literal.text() + " takes only == and !=");
        }
    }

    /** Returns an asset's name, and any other value unchanged. */
    private static Value plain(Value value) {
        return value instanceof Value.Struct struct && struct.has(ValueTrees.ASSET)
                ? struct.get(ValueTrees.ASSET)
                : value;
    }

    /** Returns a string unchanged, a reference as its handle, and anything else as JSON. */
    static String textOf(Value value) {
        if (value instanceof Value.Ref ref) {
            return ref.target();
        }
        return plain(value) instanceof Value.Text text ? text.value() : value.toString();
    }

    /** Compares alphabetically, ignoring case, but returns 0 only for identical text. */
    static int compare(String a, String b) {
        int order = a.compareToIgnoreCase(b);
        return order != 0 ? order : a.compareTo(b);
    }

    private static boolean contains(String whole, String part) {
        for (int at = 0; at <= whole.length() - part.length(); at++) {
            if (whole.regionMatches(true, at, part, 0, part.length())) {
                return true;
            }
        }
        return false;
    }
}
