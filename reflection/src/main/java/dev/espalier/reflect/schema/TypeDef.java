package dev.espalier.reflect.schema;

import dev.espalier.reflect.value.FieldPath;
import dev.espalier.reflect.value.Value;
import dev.espalier.reflect.value.ValueException;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * One type of a {@link Schema}: a view of its stored description, whose unknown keys it keeps.
 *
 * <pre>{@code
 * {"form": "struct", "fields": [{"name": "hp", "kind": "int", "default": 100, "min": 0}], "actions": [{"name": "heal"}]}
 * }</pre>
 */
public final class TypeDef {
    /** The shape of a type's values. */
    public enum Form {
        /** An object of {@link #fields()}. With none, it is a tag. */
        STRUCT,
        /** One of the {@link #constants()}, as a string. */
        ENUM,
        /** One of the {@link #cases()} or {@link #subtypes()}, as an object whose {@code $type} names it. */
        SEALED,
        /** A bare value of its {@link #kind()}: a box, a string, or a type with its own codec. */
        VALUE,
        /** One of the game's named objects, listed in {@link #constants()}, as {@code {"$asset": name}}. */
        ASSET,
        /** Declared by nobody: any tree. Never written into a file's types. */
        UNTYPED
    }

    /** A method that the editor may invoke, with its parameters described as fields. */
    public static final class Action {
        private final String name;
        private final String tooltip;
        private final List<FieldDef> parameters;

        private Action(Value.Struct stored) {
            name = DescriptionKeys.required(stored, "name", Value::asText);
            tooltip = DescriptionKeys.text(stored, "tooltip");
            parameters = DescriptionKeys.required(stored, "parameters", TypeDef::readFields);
        }

        public String name() {
            return name;
        }

        /** The tooltip, or the empty string. */
        public String tooltip() {
            return tooltip;
        }

        public List<FieldDef> parameters() {
            return parameters;
        }
    }

    private final String name;
    private final Value.Struct stored;
    private final Form form;
    private final Kind kind;
    private final List<FieldDef> fields;
    private final Map<String, FieldDef> byName = new HashMap<>();
    private final List<String> constants;
    private final Set<String> constantSet;
    private final List<String> cases;
    private final List<String> subtypes;
    private final List<String> formerNames;
    private final List<Action> actions;

    private TypeDef(String name, Value.Struct stored) {
        this.name = name;
        this.stored = stored;
        form = DescriptionKeys.required(stored, "form", TypeDef::readForm);
        kind = DescriptionKeys.required(
                stored, "kind", text -> text.isNull() ? Kind.Scalar.ANY : Kind.parse(text.asText()));
        fields = DescriptionKeys.required(stored, "fields", TypeDef::readFields);
        constants = DescriptionKeys.required(stored, "constants", DescriptionKeys::texts);
        constantSet = constants.isEmpty() ? Set.of() : new HashSet<>(constants);
        cases = DescriptionKeys.required(stored, "cases", DescriptionKeys::texts);
        subtypes = DescriptionKeys.required(stored, "subtypes", DescriptionKeys::texts);
        formerNames = DescriptionKeys.required(stored, "formerNames", DescriptionKeys::texts);
        actions = DescriptionKeys.required(
                stored, "actions", list -> DescriptionKeys.list(list, item -> new Action(item.asStruct())));
        DescriptionKeys.check(stored, Value::asInt, "version");
        DescriptionKeys.check(stored, list -> DescriptionKeys.list(list, Value::asInt), "migrations");
        DescriptionKeys.check(
                stored, former -> former.asStruct().fields().values().forEach(Value::asText), "formerConstants");
        for (FieldDef field : fields) {
            if (byName.put(field.name(), field) != null) {
                throw new ValueException(FieldPath.root().key("fields"), "two fields are named " + field.name());
            }
        }
    }

    /** Reads a stored description; throws {@link ValueException} with the place of any fault. */
    public static TypeDef of(String name, Value stored) {
        return new TypeDef(name, stored.asStruct());
    }

    /** The type of a component that nobody declares. */
    public static TypeDef untyped(String name) {
        return new TypeDef(name, Value.struct().put("form", "untyped").build());
    }

    private static Form readForm(Value value) {
        for (Form form : Form.values()) {
            if (Value.of(form.name().toLowerCase(Locale.ROOT)).equals(value)) {
                return form;
            }
        }
        throw ValueException.expected("struct, enum, sealed, value or asset", value);
    }

    private static List<FieldDef> readFields(Value list) {
        return DescriptionKeys.list(list, item -> new FieldDef(item.asStruct()));
    }

    /** The full name: qualified, or as declared. */
    public String name() {
        return name;
    }

    /** The name after its last dot. {@link Schema#nameOf} says whether that is enough. */
    public String shortName() {
        return name.substring(name.lastIndexOf('.') + 1);
    }

    public Form form() {
        return form;
    }

    public boolean isTag() {
        return form == Form.STRUCT && fields.isEmpty();
    }

    /** What a {@link Form#VALUE} type holds. */
    public Kind kind() {
        return kind;
    }

    /** The fields, in declared order. */
    public List<FieldDef> fields() {
        return fields;
    }

    public @Nullable FieldDef field(String fieldName) {
        return byName.get(fieldName);
    }

    /** The field that has this name, or else once had it. */
    public @Nullable FieldDef fieldKnownAs(String anyName) {
        FieldDef field = byName.get(anyName);
        return field != null
                ? field
                : fields.stream()
                        .filter(each -> each.formerNames().contains(anyName))
                        .findFirst()
                        .orElse(null);
    }

    /** The present name of the constant that has this name, or else once had it. */
    public @Nullable String constantKnownAs(String anyName) {
        if (constantSet.contains(anyName)) {
            return anyName;
        }
        return stored.get("formerConstants") instanceof Value.Struct former
                        && former.get(anyName) instanceof Value.Text now
                ? now.value()
                : null;
    }

    /** The versions from which the game's own code migrates stored values, in order. */
    public List<Integer> migrations() {
        return DescriptionKeys.list(stored.get("migrations"), Value::asInt);
    }

    /** The names of an enum's constants, or of the assets of this type. */
    public List<String> constants() {
        return constants;
    }

    /** The full names of a sealed type's cases. */
    public List<String> cases() {
        return cases;
    }

    /** The full names of the other classes that are known to occur where this type is declared. There may be more. */
    public List<String> subtypes() {
        return subtypes;
    }

    /** Whether this is an interface or an abstract class that is not sealed, or {@code Object}. */
    public boolean isOpen() {
        return DescriptionKeys.flag(stored, "open");
    }

    /** This description with just these {@link #subtypes()}. */
    public TypeDef withSubtypes(Collection<String> names) {
        Value.Struct.Builder classes = Value.struct();
        List<Value> sorted = new ArrayList<>();
        for (String subtype : new TreeSet<>(names)) {
            sorted.add(Value.of(subtype));
            if (stored.get("classes") instanceof Value.Struct all && all.has(subtype)) {
                classes.put(subtype, all.get(subtype));
            }
        }
        Value.Struct changed = stored.without("subtypes").without("classes");
        changed = sorted.isEmpty() ? changed : changed.with("subtypes", Value.items(sorted));
        changed = classes.build().fields().isEmpty() ? changed : changed.with("classes", classes.build());
        return changed.equals(stored) ? this : new TypeDef(name, changed);
    }

    /** This description, with the subtypes of another of the same type too. */
    public TypeDef withSubtypesOf(TypeDef other) {
        if (subtypes.containsAll(other.subtypes)) {
            return this;
        }
        Value.Struct.Builder classes = Value.struct();
        for (TypeDef each : List.of(other, this)) {
            if (each.stored.get("classes") instanceof Value.Struct listed) {
                classes.putAll(listed);
            }
        }
        return new TypeDef(name, stored.with("classes", classes.build()))
                .withSubtypes(Stream.concat(subtypes.stream(), other.subtypes.stream())
                        .toList());
    }

    public List<String> formerNames() {
        return formerNames;
    }

    public List<Action> actions() {
        return actions;
    }

    /** The version that the type declares, or 1. */
    public int version() {
        return stored.get("version").isNull() ? 1 : stored.get("version").asInt();
    }

    /** The tooltip, or the empty string. */
    public String tooltip() {
        return DescriptionKeys.text(stored, "tooltip");
    }

    /** Whether the editor leaves this type out of its lists. */
    public boolean isHidden() {
        return DescriptionKeys.flag(stored, "hidden");
    }

    /** Whether only the game's constructor knows the defaults, so that a field which a value leaves out stays out. */
    boolean hasUnknownDefaults() {
        return DescriptionKeys.flag(stored, "unknownDefaults");
    }

    /** The stored description. */
    public Value.Struct toValue() {
        return stored;
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof TypeDef type && name.equals(type.name) && stored.equals(type.stored);
    }

    @Override
    public int hashCode() {
        return name.hashCode();
    }

    @Override
    public String toString() {
        return name;
    }
}
