package dev.espalier.ecs.internal.inspect.query;

import dev.espalier.ecs.error.EcsException;
import dev.espalier.ecs.internal.inspect.protocol.QuerySyntaxException;
import dev.espalier.reflect.value.Value;
import org.jspecify.annotations.Nullable;

/** The right side of a test, or the target of a relation. Its meaning depends on the field it is compared with. */
record QueryLiteral(
        Form form, String text, int column, @Nullable QuerySubject global) {
    QueryLiteral(Form form, String text, int column) {
        this(form, text, column, null);
    }

    enum Form {
        NUMBER,
        STRING,
        HANDLE,
        /** {@code true}, {@code false}, {@code null}, {@code NaN}, {@code Infinity} or an enum constant. */
        WORD,
        WILDCARD,
        /** Stands for the value of {@link #global}. */
        GLOBAL
    }

    boolean isWord(String word) {
        return form == Form.WORD && text.equals(word);
    }

    boolean isBoolean() {
        return isWord("true") || isWord("false");
    }

    boolean isNumber() {
        return form == Form.NUMBER || isWord("NaN") || isWord("Infinity") || isWord("-Infinity");
    }

    EcsException expected(String what) {
        return QuerySyntaxException.at(
                column, "expected " + what + ", found " + (form == Form.STRING ? Value.of(text) : text));
    }
}
