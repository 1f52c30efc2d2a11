package dev.espalier.editor.panels.fields;

import dev.espalier.reflect.internal.mapping.JdkCodecs;
import dev.espalier.reflect.internal.values.kinds.KindQueries;
import dev.espalier.reflect.schema.Kind;
import dev.espalier.reflect.schema.Schema;
import dev.espalier.reflect.schema.TypeDef;
import dev.espalier.reflect.value.Value;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Checks JDK values that are typed as text. An open file has no classes to reject a bad one, so the editor does. */
final class JdkTextValues {
    /** Each class accepts one of these blank texts. */
    private static final List<Value> BLANKS = Stream.of(
                    "",
                    "0",
                    "PT0S",
                    "P0D",
                    "1970-01-01T00:00:00Z",
                    "1970-01-01T00:00",
                    "1970-01-01",
                    "1970-01",
                    "--01-01",
                    "00:00",
                    "00:00Z",
                    "Z",
                    "USD",
                    "UTF-8",
                    "0/",
                    "#000000ff")
            .map(Value::of)
            .toList();

    private JdkTextValues() {}

    /** Why a value of this kind is refused, or null. */
    static @Nullable String refusal(Schema schema, Kind kind, Value value) {
        TypeDef type = typeOf(schema, kind);
        return type == null || !(value instanceof Value.Text) || type.kind() != Kind.Scalar.STRING
                ? null
                : JdkCodecs.refusal(type.name(), value);
    }

    /** The usual blank if the kind accepts it, or else a text that it does accept, or else null. */
    static Value blank(Schema schema, Kind kind, Value usual) {
        TypeDef type = typeOf(schema, kind);
        if (type != null && type.name().equals(Class.class.getName())) {
            return Value.ofNull();
        }
        return Stream.concat(Stream.of(usual), BLANKS.stream())
                .filter(value -> refusal(schema, kind, value) == null)
                .findFirst()
                .orElse(Value.ofNull());
    }

    private static @Nullable TypeDef typeOf(Schema schema, Kind kind) {
        return KindQueries.typeOf(schema, kind instanceof Kind.OptionalOf optional ? optional.inner() : kind);
    }
}
