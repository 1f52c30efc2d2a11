package dev.espalier.editor.panels.fields;

import dev.espalier.reflect.internal.values.ValueTrees;
import dev.espalier.reflect.schema.Kind;
import dev.espalier.reflect.schema.Schema;
import dev.espalier.reflect.schema.TypeDef;
import dev.espalier.reflect.value.Value;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The classes that a field may be given, where its declared type leaves a choice. */
public final class ClassOptions {
    private static final List<Option> PLAIN = List.of(
            plain("Text", String.class, Value.of("")),
            plain("True or False", Boolean.class, Value.of(false)),
            plain("Whole Number", Integer.class, Value.of(0)),
            plain("Decimal Number", Double.class, Value.of(0.0)));

    /**
     * One class.
     *
     * @param tag what its values have under {@code $type}, which is null for the declared class itself
     * @param blank a value of it to start from
     */
    public record Option(String title, Value tag, Supplier<Value> blank) {}

    private ClassOptions() {}

    private static Option plain(String title, Class<?> box, Value value) {
        return new Option(title, Value.of(box.getName()), () -> tagged(box.getName(), value));
    }

    private static Value tagged(String name, Value bare) {
        return Value.struct()
                .put(ValueTrees.TYPE, name)
                .put(ValueTrees.BARE, bare)
                .build();
    }

    /** Whether a place of this type may hold objects of several classes, as far as the schema knows. */
    static boolean hasChoice(@Nullable TypeDef type) {
        return type != null
                && (type.form() == TypeDef.Form.SEALED
                        || (type.form() == TypeDef.Form.STRUCT
                                && !type.subtypes().isEmpty()));
    }

    /** The declared class first, then a sealed type's cases, then the known subclasses by name. */
    static List<Option> of(Schema schema, TypeDef declared) {
        List<Option> options = new ArrayList<>(declared.name().equals(Object.class.getName()) ? PLAIN : List.of());
        List<TypeDef> types = Stream.of(
                        Stream.of(declared).filter(type -> type.form() == TypeDef.Form.STRUCT),
                        declared.cases().stream().map(schema::find),
                        declared.subtypes().stream()
                                .map(schema::find)
                                .filter(type -> type != null && isOffered(schema, type))
                                .sorted(Comparator.comparing(TypeDef::shortName)))
                .flatMap(some -> some)
                .filter(Objects::nonNull)
                .toList();
        Map<String, Long> sharing =
                types.stream().collect(Collectors.groupingBy(TypeDef::shortName, Collectors.counting()));
        for (TypeDef type : types) {
            String tag = type.equals(declared) ? null : schema.caseName(declared, type);
            if (options.stream().noneMatch(option -> option.tag().equals(Value.of(tag)))) {
                String title = sharing.getOrDefault(type.shortName(), 0L) > 1 ? type.name() : type.shortName();
                options.add(new Option(title, Value.of(tag), () -> blank(schema, type, tag)));
            }
        }
        return options;
    }

    /** An anonymous class needs what it captured, and an opaque one cannot be made at all. */
    private static boolean isOffered(Schema schema, TypeDef type) {
        return !type.isHidden()
                && !type.name().matches(".*\\$\\d+")
                && (type.form() == TypeDef.Form.STRUCT
                        || (type.form() != TypeDef.Form.SEALED
                                && !BlankValues.of(schema, new Kind.Named(type.name()))
                                        .isNull()));
    }

    private static Value blank(Schema schema, TypeDef type, @Nullable String tag) {
        Value own = BlankValues.of(schema, new Kind.Named(type.name()));
        if (tag == null) {
            return own;
        }
        return type.form() == TypeDef.Form.STRUCT
                ? Value.struct()
                        .put(ValueTrees.TYPE, tag)
                        .putAll(own.asStruct())
                        .build()
                : tagged(tag, own);
    }

    /** The name of a value's class, which need not be among the options. */
    static String titleOf(Schema schema, TypeDef declared, Value value) {
        if (!(FieldPartLister.tag(value) instanceof Value.Text name)) {
            return value instanceof Value.Struct && declared.form() == TypeDef.Form.STRUCT
                    ? titleOf(schema, declared, Value.ofNull(), declared.name())
                    : "null";
        }
        TypeDef actual = schema.caseOf(declared, name.value());
        return titleOf(
                schema, declared, actual == null ? name : Value.of(schema.caseName(declared, actual)), name.value());
    }

    private static String titleOf(Schema schema, TypeDef declared, Value tag, String name) {
        return of(schema, declared).stream()
                .filter(option -> option.tag().equals(tag))
                .map(Option::title)
                .findFirst()
                .orElse(name.replaceAll("[\\w$]+\\.", ""));
    }
}
