package dev.espalier.editor.panels.fields;

import dev.espalier.reflect.internal.values.ValueTrees;
import dev.espalier.reflect.internal.values.kinds.KindQueries;
import dev.espalier.reflect.schema.FieldDef;
import dev.espalier.reflect.schema.Kind;
import dev.espalier.reflect.schema.Schema;
import dev.espalier.reflect.schema.TypeDef;
import dev.espalier.reflect.value.Num;
import dev.espalier.reflect.value.Value;
import java.util.Collection;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.UUID;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** The initial values of things that the user adds. */
public final class BlankValues {
    /** What an untyped value can be made into. */
    public static final List<Untyped> UNTYPED = List.of(
            new Untyped("Whole Number", Value.of(0)),
            new Untyped("Decimal Number", Num.parse("0.0")),
            new Untyped("Text", Value.of("")),
            new Untyped("True or False", Value.of(false)),
            new Untyped("Object", Value.struct().build()),
            new Untyped("List", Value.items(List.of())));

    /** A sort of untyped value, and the value that it starts as. */
    public record Untyped(String title, Value value) {}

    private BlankValues() {}

    /** A value of this kind that is not null, if the kind has an obvious one. */
    public static Value of(Schema schema, Kind kind) {
        Value declared = schema.defaultOf(kind instanceof Kind.OptionalOf optional ? optional.inner() : kind);
        if (!declared.isNull()) {
            return JdkTextValues.blank(schema, kind, declared);
        }
        Kind bare = schema.bare(kind);
        TypeDef type = KindQueries.typeOf(schema, bare);
        if (type != null && type.isOpen()) {
            return ClassOptions.of(schema, type).stream()
                    .findFirst()
                    .map(option -> option.blank().get())
                    .orElse(declared);
        }
        return candidates(schema, bare).findFirst().orElseGet(() -> schema.defaultOf(bare));
    }

    /** What an action's argument starts as: its default, or for a number the nearest to zero that its range allows. */
    public static Value argument(Schema schema, FieldDef parameter) {
        Value usual = schema.defaultOf(parameter);
        return parameter.declaredDefault() == null && KindQueries.isNumber(parameter.kind())
                ? new NumberScale(parameter.kind(), FieldHints.of(parameter), usual).at(0)
                : usual;
    }

    /** A member or key that is not among {@code taken}; throws a {@code ValueException} if there is none. */
    static Value unused(Schema schema, Kind kind, Collection<Value> taken) {
        Set<Value> used = new HashSet<>(taken);
        Kind bare = schema.bare(kind);
        boolean takesAny = JdkTextValues.refusal(schema, kind, Value.of("new")) == null;
        List<Value> free = (takesAny ? candidates(schema, bare) : Stream.<Value>empty())
                .filter(value -> !used.contains(value))
                .limit(1)
                .toList();
        if (!free.isEmpty()) {
            return free.get(0);
        }
        if (takesAny && candidates(schema, bare).findAny().isPresent()) {
            throw EditFailures.refusal("every possible value is there already");
        }
        Value blank = of(schema, kind);
        if (used.contains(blank)) {
            throw EditFailures.refusal("one with the default value is there already; change it first");
        }
        return blank;
    }

    private static Stream<Value> candidates(Schema schema, Kind bare) {
        TypeDef type = KindQueries.typeOf(schema, bare);
        if (type != null) {
            return type.constants().stream()
                    .map(name -> type.form() == TypeDef.Form.ASSET ? asset(name) : Value.of(name));
        }
        if (!(bare instanceof Kind.Scalar scalar)) {
            return Stream.empty();
        }
        return switch (scalar) {
            case BOOLEAN -> Stream.of(Value.of(false), Value.of(true));
            case BYTE -> IntStream.range(0, 256).mapToObj(i -> Value.of((byte) i));
            case SHORT, INT, LONG -> IntStream.iterate(0, i -> i + 1).mapToObj(i -> Value.of(i));
            case FLOAT, DOUBLE -> IntStream.iterate(0, i -> i + 1).mapToObj(i -> Value.of((float) i));
            case CHAR -> IntStream.range('a', Character.MIN_SURROGATE).mapToObj(c -> Value.of(Character.toString(c)));
            case STRING -> IntStream.iterate(1, i -> i + 1).mapToObj(i -> Value.of(i == 1 ? "new" : "new " + i));
            case UUID -> Stream.of(Value.of(UUID.randomUUID().toString()));
            case ENTITY, ANY -> Stream.empty();
        };
    }

    static Value asset(String name) {
        return Value.struct().put(ValueTrees.ASSET, name).build();
    }
}
