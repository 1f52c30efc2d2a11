package dev.espalier.reflect.schema;

import dev.espalier.reflect.internal.values.NameSuggestions;
import dev.espalier.reflect.internal.values.ValueTrees;
import dev.espalier.reflect.value.FieldPath;
import dev.espalier.reflect.value.Value;
import dev.espalier.reflect.value.ValueException;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** An immutable set of types, and the rules that their values follow. Safe to share between threads. */
public final class Schema {
    /** A stored schema may hold a type that is an alias of itself. */
    private static final int MAX_ALIASES = 64;

    /** What a string or a boxed primitive holds, which no schema needs to describe. */
    private static final Map<String, Kind.Scalar> BOXES = Map.of(
            "java.lang.Boolean",
            Kind.Scalar.BOOLEAN,
            "java.lang.Byte",
            Kind.Scalar.BYTE,
            "java.lang.Short",
            Kind.Scalar.SHORT,
            "java.lang.Character",
            Kind.Scalar.CHAR,
            "java.lang.Integer",
            Kind.Scalar.INT,
            "java.lang.Long",
            Kind.Scalar.LONG,
            "java.lang.Float",
            Kind.Scalar.FLOAT,
            "java.lang.Double",
            Kind.Scalar.DOUBLE,
            "java.lang.String",
            Kind.Scalar.STRING);

    private final Map<String, TypeDef> byName = new LinkedHashMap<>();
    private final Map<String, TypeDef> byFormerName = new HashMap<>();
    private final Map<String, List<TypeDef>> byShortName = new HashMap<>();
    private final Map<String, List<TypeDef>> byFormerShortName = new HashMap<>();
    private final Map<TypeDef, Schema> casesOf = new ConcurrentHashMap<>();
    private final Map<String, TypeDef> holders = new ConcurrentHashMap<>();

    private Schema(Collection<TypeDef> types) {
        Map<String, TypeDef> sorted = new TreeMap<>();
        types.forEach(type -> sorted.merge(type.name(), type, (earlier, later) -> later.withSubtypesOf(earlier)));
        byName.putAll(sorted);
        for (TypeDef type : byName.values()) {
            type.formerNames().forEach(former -> byFormerName.putIfAbsent(former, type));
            type.formerNames().stream()
                    .map(former -> former.substring(former.lastIndexOf('.') + 1))
                    .distinct()
                    .forEach(former -> byFormerShortName
                            .computeIfAbsent(former, name -> new ArrayList<>())
                            .add(type));
            byShortName
                    .computeIfAbsent(type.shortName(), name -> new ArrayList<>())
                    .add(type);
        }
    }

    /** A schema of these types; of two with one name, the later counts, with the subtypes of both. */
    public static Schema of(Collection<TypeDef> types) {
        return new Schema(types);
    }

    /** Reads what {@link #toValue} wrote; throws {@link ValueException} with the place of any fault. */
    public static Schema fromValue(Value stored) {
        Value.Struct all = stored.asStruct();
        return of(all.fields().keySet().stream()
                .map(name -> DescriptionKeys.required(all, name, type -> TypeDef.of(name, type)))
                .toList());
    }

    /** An object of every type's description, by full name. */
    public Value.Struct toValue() {
        Value.Struct.Builder all = Value.struct();
        byName.forEach((name, type) -> all.put(name, type.toValue()));
        return all.build();
    }

    /** Every type, sorted by full name. */
    public Collection<TypeDef> types() {
        return Collections.unmodifiableCollection(byName.values());
    }

    /** Finds a type by full name, then former name, then unique short name. */
    public @Nullable TypeDef find(String name) {
        TypeDef exact = byName.get(name);
        if (exact != null) {
            return exact;
        }
        List<TypeDef> found = candidates(name);
        return found.size() == 1 ? found.get(0) : null;
    }

    /** The types that a name could mean: none if it is unknown, several if it is ambiguous. */
    public List<TypeDef> candidates(String name) {
        TypeDef exact = byName.getOrDefault(name, byFormerName.get(name));
        return exact != null
                ? List.of(exact)
                : List.copyOf(NameSuggestions.preferGame(
                        byShortName.getOrDefault(name, byFormerShortName.getOrDefault(name, List.of())),
                        TypeDef::name));
    }

    /** The name that files, queries and the protocol use: the short one, unless that could mean another type. */
    public String nameOf(TypeDef type) {
        TypeDef meant = find(type.shortName());
        return meant != null
                        && meant.name().equals(type.name())
                        && !type.shortName().isEmpty()
                ? type.shortName()
                : type.name();
    }

    /** The type that a {@code $type} names, where this one is declared: one of its cases, or else a subtype. */
    public @Nullable TypeDef caseOf(TypeDef declared, String name) {
        TypeDef listed = declared.cases().isEmpty()
                ? null
                : casesOf.computeIfAbsent(declared, first -> listed(declared.cases()))
                        .find(name);
        if (listed != null
                || (declared.form() == TypeDef.Form.SEALED
                        && !declared.isOpen()
                        && declared.subtypes().isEmpty())) {
            return listed;
        }
        TypeDef exact = byName.containsKey(name) ? byName.get(name) : byFormerName.get(name);
        return exact != null ? exact : listed(declared.subtypes()).find(name.substring(name.lastIndexOf('.') + 1));
    }

    private Schema listed(List<String> names) {
        return Schema.of(
                names.stream().filter(byName::containsKey).map(byName::get).toList());
    }

    /**
     * The type whose fields an object has in a place of this kind, which its {@code $type} may decide. Where that names
     * something else than a struct, it is a type with the one field {@code value}. Null for any other value, and for one
     * that only names a shared object.
     */
    public @Nullable TypeDef structOf(Kind declared, Value value) {
        if (!(value instanceof Value.Struct struct) || struct.has(ValueTrees.OPAQUE) || struct.has(ValueTrees.SHARED)) {
            return null;
        }
        Kind kind = bare(declared);
        TypeDef type = kind instanceof Kind.Named named ? find(named.type()) : null;
        if (!(struct.get(ValueTrees.TYPE) instanceof Value.Text name) || kind == Kind.Scalar.ANY) {
            return type != null && type.form() == TypeDef.Form.STRUCT ? type : null;
        }
        if (struct.get(ValueTrees.KIND) instanceof Value.Text inner) {
            return holderOf(inner.value());
        }
        TypeDef option = type != null ? caseOf(type, name.value()) : byName.get(name.value());
        if (option == null) {
            Kind.Scalar plain = BOXES.get(name.value());
            return plain == null ? null : holderOf(plain.toString());
        }
        return option.form() == TypeDef.Form.STRUCT ? option : holderOf(option.name());
    }

    private @Nullable TypeDef holderOf(String kind) {
        try {
            return holders.computeIfAbsent(kind, first -> {
                Value field = Value.struct()
                        .put("name", ValueTrees.BARE)
                        .put("kind", kind)
                        .put("nullItems", true)
                        .build();
                return TypeDef.of(
                        kind,
                        Value.struct()
                                .put("form", "struct")
                                .put("fields", Value.items(List.of(field)))
                                .build());
            });
        } catch (ValueException malformed) {
            return null;
        }
    }

    /** What {@code $type} says for a type: for a case its short name, unless another case shares that. */
    public String caseName(TypeDef sealed, TypeDef option) {
        return sealed.cases().contains(option.name()) && option.equals(caseOf(sealed, option.shortName()))
                ? option.shortName()
                : option.name();
    }

    /** A kind without the optionals and bare-value types around it. A type that nobody declares is {@code ANY}. */
    public Kind bare(Kind wrapped) {
        Kind kind = wrapped;
        for (int i = 0; i < MAX_ALIASES; i++) {
            if (kind instanceof Kind.OptionalOf optional) {
                kind = optional.inner();
            } else if (kind instanceof Kind.Named named) {
                TypeDef type = find(named.type());
                if (type == null || type.form() == TypeDef.Form.UNTYPED) {
                    return Kind.Scalar.ANY;
                }
                if (type.form() != TypeDef.Form.VALUE) {
                    return kind;
                }
                kind = type.kind();
            } else {
                return kind;
            }
        }
        return Kind.Scalar.ANY;
    }

    /** A value to start from: zero, empty, the first constant or case, or an object of defaults. */
    public Value defaultOf(Kind kind) {
        return new SchemaDefaults(this).of(kind);
    }

    /** The field's declared default; without one, zero or empty, and null for a nested object. */
    public Value defaultOf(FieldDef field) {
        return new SchemaDefaults(this).of(field);
    }

    /**
     * Checks a value and gives its canonical form: fields in declared order under their present names, defaults
     * written out, numbers formatted for their kind, sets and maps sorted.
     *
     * @throws ValueException at the first part that does not fit, an unknown field included
     */
    public Value conform(Kind kind, Value value) {
        return new ValueConformer(this, null).conform(kind, value);
    }

    /**
     * Conforms what fits, and keeps and reports what does not. Unknown fields are kept without a report, and an object
     * that has one is given no defaults, since that may be an absent field under a former name.
     */
    public Value conform(Kind kind, Value value, Consumer<ValueException> problems) {
        return new ValueConformer(this, problems).conform(kind, value);
    }

    /**
     * The declared fields that a path passes through in a value of this kind, outermost first, and the kind at its
     * end. Below anything undeclared the kind is {@code ANY}.
     *
     * @throws ValueException if the value has no such place; the last step may name a new key
     */
    public Place placeOf(Kind kind, Value value, FieldPath path) {
        return Place.find(this, kind, value, path);
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof Schema schema && byName.equals(schema.byName);
    }

    @Override
    public int hashCode() {
        return byName.hashCode();
    }
}
