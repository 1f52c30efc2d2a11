package dev.espalier.editor.document.project.form;

import dev.espalier.reflect.annotation.Spatial;
import dev.espalier.reflect.internal.json.JsonValueReader;
import dev.espalier.reflect.internal.values.TypeNames;
import dev.espalier.reflect.internal.values.ValueTrees;
import dev.espalier.reflect.schema.Kind;
import dev.espalier.reflect.schema.Schema;
import dev.espalier.reflect.schema.TypeDef;
import dev.espalier.reflect.value.Num;
import dev.espalier.reflect.value.Value;
import dev.espalier.reflect.value.ValueException;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import javafx.beans.property.BooleanProperty;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.SimpleBooleanProperty;
import javafx.beans.property.SimpleObjectProperty;
import javafx.beans.property.SimpleStringProperty;
import javafx.beans.property.StringProperty;

/** One field of a {@link TypeDraft}. Keys of its stored form that the form does not show are kept. */
public final class FieldDraft {
    /**
     * The type of a field, with a label that a designer understands.
     *
     * @param marks the keys that mark such a field
     */
    public record FieldType(String label, Kind kind, Value.Struct marks) {
        private static final Kind VERTEX = new Kind.Named(TypeNames.STANDARD + "Shape.Vertex");
        public static final FieldType WHOLE = new FieldType("Whole number", Kind.Scalar.INT, "");
        public static final FieldType NUMBER = new FieldType("Number", Kind.Scalar.FLOAT, "");
        public static final FieldType ENTITY = new FieldType("Entity", Kind.Scalar.ENTITY, "");
        private static final List<FieldType> USUAL = List.of(
                WHOLE,
                NUMBER,
                new FieldType("Yes or no", Kind.Scalar.BOOLEAN, ""),
                new FieldType("Text", Kind.Scalar.STRING, ""),
                new FieldType("Colour", Kind.Scalar.STRING, "color"),
                new FieldType("File", Kind.Scalar.STRING, "assetPath"),
                ENTITY,
                spatial("Point", VERTEX, Spatial.Form.POINT, false),
                spatial("Point, from the entity", VERTEX, Spatial.Form.POINT, true),
                spatial("Path", new Kind.ListOf(VERTEX), Spatial.Form.PATH, false),
                spatial("Path, from the entity", new Kind.ListOf(VERTEX), Spatial.Form.PATH, true),
                spatial("Area", new Kind.ListOf(VERTEX), Spatial.Form.AREA, false),
                spatial("Area, from the entity", new Kind.ListOf(VERTEX), Spatial.Form.AREA, true),
                spatial("Radius", Kind.Scalar.FLOAT, Spatial.Form.RADIUS, false));

        /** With one key that is true, or with none for the empty string. */
        private FieldType(String label, Kind kind, String flag) {
            this(label, kind, flag.isEmpty() ? ValueTrees.EMPTY : ValueTrees.EMPTY.with(flag, Value.of(true)));
        }

        private static FieldType spatial(String label, Kind kind, Spatial.Form form, boolean relative) {
            Value.Struct marks =
                    ValueTrees.EMPTY.with("spatial", Value.of(form.name().toLowerCase(Locale.ROOT)));
            return new FieldType(label, kind, relative ? marks.with("relative", Value.of(true)) : marks);
        }

        /** Whether a field can be a list of these. A path or an area is a list already. */
        boolean canRepeat() {
            return !marks.has("spatial") || kind.equals(VERTEX);
        }

        private boolean describes(Value.Struct field, Kind whole, Kind item) {
            return kind.equals(canRepeat() ? item : whole)
                    && marks.fields().entrySet().stream()
                            .allMatch(mark -> field.get(mark.getKey()).equals(mark.getValue()));
        }

        /** The standard field types, and each list of choices. */
        public static List<FieldType> offered(List<TypeDef> types) {
            List<FieldType> all = new ArrayList<>(USUAL);
            types.stream()
                    .filter(type -> type.form() == TypeDef.Form.ENUM)
                    .forEach(type -> all.add(other(new Kind.Named(type.name()))));
            return all;
        }

        private static FieldType other(Kind kind) {
            return new FieldType(kind.toString().replaceAll("[\\w.]*\\.", ""), kind, "");
        }

        boolean isNumber() {
            return List.<Kind>of(Kind.Scalar.INT, Kind.Scalar.LONG, Kind.Scalar.FLOAT, Kind.Scalar.DOUBLE)
                    .contains(kind);
        }

        @Override
        public String toString() {
            return label;
        }
    }

    public final StringProperty name = new SimpleStringProperty("");
    public final ObjectProperty<FieldType> holds = new SimpleObjectProperty<>(FieldType.WHOLE);
    public final BooleanProperty many = new SimpleBooleanProperty();
    public final StringProperty initial = new SimpleStringProperty("");
    public final StringProperty min = new SimpleStringProperty("");
    public final StringProperty max = new SimpleStringProperty("");
    private final Value.Struct stored;
    private final FieldType held;

    public FieldDraft() {
        stored = Value.struct().build();
        held = FieldType.WHOLE;
    }

    FieldDraft(Value.Struct stored) {
        this.stored = stored;
        Kind kind = Kind.parse(stored.get("kind").asText());
        Kind item = kind instanceof Kind.ListOf list ? list.item() : kind;
        held = FieldType.USUAL.stream()
                .filter(each -> each.describes(stored, kind, item))
                .reduce((plain, marked) -> marked)
                .orElseGet(() -> FieldType.other(item));
        name.set(stored.get("name").asText());
        holds.set(held);
        many.set(kind instanceof Kind.ListOf && held.canRepeat());
        initial.set(shown(stored.get("default")));
        min.set(shown(stored.get("min")));
        max.set(shown(stored.get("max")));
    }

    private static String shown(Value value) {
        return value.isNull() ? "" : value instanceof Value.Text text ? text.value() : value.toString();
    }

    List<Object> texts() {
        return List.of(name.get(), holds.get(), many.get(), initial.get(), min.get(), max.get());
    }

    boolean hasDefault() {
        FieldType what = holds.get();
        return !isList()
                && what.kind() != Kind.Scalar.ENTITY
                && (what.isNumber() || !what.marks().has("spatial"));
    }

    private boolean isList() {
        return many.get() && holds.get().canRepeat();
    }

    /** A renamed field remembers its old name, so that scenes keep their values. */
    Value.Struct toValue(Schema known, Set<String> siblings) {
        FieldType what = holds.get();
        Kind kind = isList() ? new Kind.ListOf(what.kind()) : what.kind();
        Value.Struct field = stored.with("name", Value.of(name.get().strip())).with("kind", Value.of(kind.toString()));
        if (!what.equals(held)) {
            for (String key : held.marks().fields().keySet()) {
                field = field.without(key);
            }
            field = Value.struct().putAll(field).putAll(what.marks()).build();
        }
        Set<Value> former = new LinkedHashSet<>(
                stored.has("formerNames") ? stored.get("formerNames").asList() : List.of());
        if (stored.has("name")) {
            former.add(stored.get("name"));
        }
        former.removeIf(old -> siblings.contains(old.asText()));
        field = set(field, "formerNames", former.isEmpty() ? Value.ofNull() : Value.items(List.copyOf(former)));
        Value minValue = what.isNumber() ? limit(min.get()) : Value.ofNull();
        Value maxValue = what.isNumber() ? limit(max.get()) : Value.ofNull();
        Value start = hasDefault()
                ? initial(known, what)
                : kind.toString().equals(shown(stored.get("kind"))) ? stored.get("default") : Value.ofNull();
        if (isAbove(minValue, maxValue)) {
            throw wrong("its minimum is above its maximum");
        }
        if (isAbove(minValue, start) || isAbove(start, maxValue)) {
            throw wrong("its default, " + start + ", is outside its range");
        }
        return set(set(set(field, "default", start), "min", minValue), "max", maxValue);
    }

    private static boolean isAbove(Value one, Value other) {
        return one instanceof Num && other instanceof Num && one.asDouble() > other.asDouble();
    }

    private Value initial(Schema known, FieldType what) {
        String text = initial.get().strip();
        if (what.kind() == Kind.Scalar.STRING) {
            if (what.marks().has("color") && !text.matches("(#\\p{XDigit}{6}(\\p{XDigit}{2})?)?")) {
                throw wrong("write its default as a colour such as #ff8800");
            }
            return Value.of(what.marks().has("color") && text.isEmpty() ? "#ffffff" : initial.get());
        }
        try {
            if (text.isEmpty()) {
                return what.isNumber()
                                && !min.get().isBlank()
                                && limit(min.get()).asDouble() > 0
                        ? known.conform(what.kind(), limit(min.get()))
                        : known.defaultOf(what.kind());
            }
            Value value = what.isNumber()
                    ? limit(text)
                    : what.kind() == Kind.Scalar.BOOLEAN && text.matches("(?i)yes|no|true|false")
                            ? Value.of(text.matches("(?i)yes|true"))
                            : text.matches("[\\[{].*") ? JsonValueReader.parse(text) : Value.of(text);
            return known.conform(what.kind(), value);
        } catch (ValueException e) {
            throw wrong("its default does not fit: " + e.problem());
        }
    }

    Value limit(String text) {
        try {
            return text.isBlank() ? Value.ofNull() : Num.parse(new BigDecimal(text.strip()).toString());
        } catch (NumberFormatException e) {
            throw wrong("\"" + text + "\" is not a number such as 12 or 0.5");
        }
    }

    private IllegalArgumentException wrong(String why) {
        return new IllegalArgumentException(name.get().strip() + ": " + why + ".");
    }

    private static Value.Struct set(Value.Struct field, String key, Value value) {
        return value.isNull() ? field.without(key) : field.with(key, value);
    }
}
