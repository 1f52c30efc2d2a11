package dev.espalier.reflect.schema;

import dev.espalier.reflect.internal.io.ResourceLimit;
import dev.espalier.reflect.internal.json.JsonValueReader;
import dev.espalier.reflect.internal.values.LinkTarget;
import dev.espalier.reflect.internal.values.NameSuggestions;
import dev.espalier.reflect.internal.values.ValueTrees;
import dev.espalier.reflect.value.FieldPath;
import dev.espalier.reflect.value.Value;
import dev.espalier.reflect.value.ValueException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.UUID;
import java.util.function.Consumer;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** One pass of {@link Schema#conform}: strict without a sink for problems, lenient with one. */
final class ValueConformer {
    private static final Pattern UUID = Pattern.compile("\\p{XDigit}{8}(-\\p{XDigit}{4}){3}-\\p{XDigit}{12}");

    private final Schema schema;
    private final @Nullable Consumer<ValueException> problems;
    private final List<FieldPath.Step> path = new ArrayList<>();
    private int depth;

    ValueConformer(Schema schema, @Nullable Consumer<ValueException> problems) {
        this.schema = schema;
        this.problems = problems;
    }

    static String noSuchField(TypeDef type) {
        List<String> names = type.fields().stream().map(FieldDef::name).toList();
        return type.shortName() + " has no such field; it has " + (names.isEmpty() ? "none" : String.join(", ", names));
    }

    Value conform(Kind kind, Value value) {
        depth++;
        try {
            if (depth > JsonValueReader.WRAPPING && depth > 2 * JsonValueReader.maxDepth()) {
                throw new ValueException(FieldPath.root(), ResourceLimit.NESTING.refusal("a value"));
            }
            return fit(kind, value);
        } catch (ValueException e) {
            if (problems == null) {
                throw e;
            }
            problems.accept(e.under(new FieldPath(path)));
            return value;
        } finally {
            depth--;
        }
    }

    private Value part(FieldPath.Step step, Kind kind, Value value) {
        path.add(step);
        try {
            return conform(kind, value);
        } catch (ValueException e) {
            throw e.under(new FieldPath(List.of(step)));
        } finally {
            path.remove(path.size() - 1);
        }
    }

    private Value fit(Kind kind, Value value) {
        if (value instanceof Value.Struct struct
                && (struct.has(ValueTrees.SHARED) || struct.has(ValueTrees.COMPONENT))
                && !(kind instanceof Kind.Scalar)) {
            return value;
        }
        if (value instanceof Value.Struct struct
                && struct.has(ValueTrees.TYPE)
                && schema.bare(kind) != Kind.Scalar.ANY
                && !ValueTrees.isOpaque(value)) {
            return subtype(schema.bare(kind), struct);
        }
        if (kind instanceof Kind.Scalar scalar) {
            return scalar(scalar, value);
        }
        // Any object may turn out to be unreadable, or to close a cycle.
        if (value.isNull() || ValueTrees.isOpaque(value)) {
            return value;
        }
        if (kind instanceof Kind.OptionalOf optional) {
            return fit(optional.inner(), value);
        }
        if (kind instanceof Kind.Named named) {
            TypeDef type = schema.find(named.type());
            return type == null ? value : named(type, value);
        }
        if (kind instanceof Kind.ListOf list) {
            return Value.items(items(list.item(), value));
        }
        if (kind instanceof Kind.SetOf set) {
            List<Value> items = items(set.item(), value);
            requireDistinct(items, "a set holds each item once");
            items.sort(ValueTrees::compare);
            return Value.items(items);
        }
        if (kind instanceof Kind.MapOf map) {
            return map.key() == Kind.Scalar.STRING ? textMap(map, value.asStruct()) : pairs(map, value.asList());
        }
        throw new ValueException(FieldPath.root(), "this field is " + kind + " and cannot be given a value");
    }

    private static Value scalar(Kind.Scalar kind, Value value) {
        return switch (kind) {
            case BOOLEAN -> Value.of(value.asBoolean());
            case BYTE -> whole(value, Byte.MIN_VALUE, Byte.MAX_VALUE);
            case SHORT -> whole(value, Short.MIN_VALUE, Short.MAX_VALUE);
            case INT -> whole(value, Integer.MIN_VALUE, Integer.MAX_VALUE);
            case LONG -> Value.of(value.asLong());
            case FLOAT -> Value.of(value.asFloat());
            case DOUBLE -> Value.of(value.asDouble());
            case CHAR -> {
                if (value.asText().length() != 1) {
                    throw ValueException.expected("one character", value);
                }
                yield value;
            }
            case STRING -> value.isNull() ? value : Value.of(value.asText());
            case UUID -> {
                if (!value.isNull() && !UUID.matcher(value.asText()).matches()) {
                    throw ValueException.expected("a UUID such as 123e4567-e89b-12d3-a456-426614174000", value);
                }
                yield value.isNull() ? value : Value.of(value.asText().toLowerCase(Locale.ROOT));
            }
            case ENTITY -> {
                if (value instanceof Value.Text text) {
                    yield new Value.Ref(text.value());
                }
                if (LinkTarget.isLink(value)) {
                    if (LinkTarget.of(value) == null) {
                        throw ValueException.expected(
                                LinkTarget.EXPECTED, value.asStruct().get(ValueTrees.LINK));
                    }
                    yield value;
                }
                if (!value.isNull()
                        && !(value instanceof Value.Ref)
                        && !ValueTrees.isOpaque(value)
                        && !ValueTrees.isAbsentEntity(value)) {
                    throw ValueException.expected("an entity reference or null", value);
                }
                yield value;
            }
            case ANY -> value;
        };
    }

    private static Value whole(Value value, long min, long max) {
        if (value instanceof Value.Text) {
            throw ValueException.expected("a whole number", value);
        }
        long number = value.asLong();
        if (number < min || number > max) {
            throw ValueException.expected("a whole number from " + min + " to " + max, value);
        }
        return Value.of(number);
    }

    private Value named(TypeDef type, Value value) {
        return switch (type.form()) {
            case UNTYPED -> value;
            case VALUE -> conform(type.kind(), value);
            case STRUCT -> fields(type, value.asStruct(), Value.struct());
            case ENUM -> constant(type, value);
            case ASSET -> {
                Value name = value instanceof Value.Struct struct ? struct.get(ValueTrees.ASSET) : value;
                if (type.toValue().has(ValueTrees.ART)) {
                    Value.Struct named =
                            Value.struct().put(ValueTrees.ASSET, name.asText()).build();
                    yield value instanceof Value.Struct ? value : named;
                }
                yield keeping(value, Value.struct().put(ValueTrees.ASSET, constant(type, name)));
            }
            case SEALED -> {
                Value tagged = type.name().equals(Object.class.getName()) ? ValueTrees.tagPlain(value) : value;
                yield subtype(new Kind.Named(type.name()), tagged.asStruct());
            }
        };
    }

    /** An object that names its class. Only the game knows every subclass, so one that has no description passes. */
    private Value subtype(Kind kind, Value.Struct value) {
        TypeDef declared = kind instanceof Kind.Named named ? schema.find(named.type()) : null;
        Value tag = value.get(ValueTrees.TYPE);
        TypeDef option =
                declared != null && tag instanceof Value.Text name ? schema.caseOf(declared, name.value()) : null;
        boolean closed = declared != null && declared.form() == TypeDef.Form.SEALED && !declared.isOpen();
        if (!(tag instanceof Value.Text) || (closed && option == null)) {
            List<String> names = declared == null
                    ? List.of()
                    : Stream.concat(declared.cases().stream(), declared.subtypes().stream())
                            .toList();
            throw unlisted(
                    names.isEmpty()
                            ? "a $type that names a class"
                            : "a $type that is one of " + String.join(", ", names),
                    tag,
                    names.stream()
                            .map(name -> name.substring(name.lastIndexOf('.') + 1))
                            .toList());
        }

        TypeDef fields = schema.structOf(kind, value);
        if (fields == null || (option != null && option.form() == TypeDef.Form.SEALED)) {
            return kind instanceof Kind.Scalar scalar ? scalar(scalar, value) : value;
        }
        Value.Struct.Builder out = Value.struct();
        if (option == null || declared == null) {
            out.put(ValueTrees.TYPE, tag);
        } else if (!option.equals(declared)) {
            out.put(ValueTrees.TYPE, schema.caseName(declared, option));
        }
        if (value.has(ValueTrees.KIND)) {
            out.put(ValueTrees.KIND, value.get(ValueTrees.KIND));
        }
        return fields(fields, value.without(ValueTrees.TYPE).without(ValueTrees.KIND), out);
    }

    /** A lenient pass keeps the keys that it does not know. */
    private Value keeping(Value given, Value.Struct.Builder known) {
        Value.Struct conformed = known.build();
        return problems != null && given instanceof Value.Struct all
                ? known.putAll(all).putAll(conformed).build()
                : conformed;
    }

    private static Value constant(TypeDef type, Value value) {
        String known = value instanceof Value.Text name ? type.constantKnownAs(name.value()) : null;
        if (known != null) {
            return Value.of(known);
        }
        throw unlisted(
                "a " + type.shortName() + " (" + String.join(", ", type.constants()) + ")", value, type.constants());
    }

    private static ValueException unlisted(String expected, Value found, List<String> names) {
        String advice = found instanceof Value.Text name ? NameSuggestions.didYouMean(name.value(), names) : "";
        return new ValueException(
                FieldPath.root(), ValueException.expected(expected, found).problem() + advice);
    }

    private Value fields(TypeDef type, Value.Struct given, Value.Struct.Builder out) {
        Set<String> renamed = new HashSet<>();
        for (FieldDef field : type.fields()) {
            Value value = given.fields().get(field.name());
            if (value == null) {
                for (String former : field.formerNames()) {
                    if (value == null && given.has(former) && type.field(former) == null) {
                        value = given.get(former);
                        renamed.add(former);
                    }
                }
            }
            if (value != null) {
                out.put(field.name(), part(new FieldPath.Key(field.name()), field.accepted(), value));
            } else if (!type.hasUnknownDefaults() && !field.hasUnknownDefault() && !mayHoldRename(type, field, given)) {
                out.put(field.name(), schema.defaultOf(field));
            }
        }
        given.fields().forEach((key, value) -> {
            if (type.field(key) == null && !renamed.contains(key)) {
                if (problems == null && !key.equals(ValueTrees.OBJECTS)) {
                    throw new ValueException(FieldPath.root().key(key), noSuchField(type));
                }
                out.put(key, value);
            }
        });
        return out.build();
    }

    /** An unknown key may be an absent field's former name. Adding a default would hide that from the next load. */
    private static boolean mayHoldRename(TypeDef type, FieldDef absent, Value.Struct given) {
        for (String key : given.fields().keySet()) {
            if (!key.startsWith("$") && type.fieldKnownAs(key) == null) {
                return !(absent.kind() instanceof Kind.Opaque);
            }
        }
        return false;
    }

    private List<Value> items(Kind kind, Value list) {
        List<Value> items = new ArrayList<>();
        for (Value item : list.asList()) {
            items.add(part(new FieldPath.Index(items.size()), kind, item));
        }
        return items;
    }

    private Value textMap(Kind.MapOf kind, Value.Struct given) {
        List<String> keys = new ArrayList<>(given.fields().keySet());
        if (!kind.ordered()) {
            keys.sort(Comparator.naturalOrder());
        }
        Value.Struct.Builder out = Value.struct();
        keys.forEach(key -> out.put(key, part(new FieldPath.Key(key), kind.value(), given.get(key))));
        return out.build();
    }

    private Value pairs(Kind.MapOf kind, List<Value> given) {
        List<Value> pairs = new ArrayList<>();
        for (Value pair : given) {
            FieldPath.Index at = new FieldPath.Index(pairs.size());
            if (!(pair instanceof Value.Items both) || both.items().size() != 2) {
                throw ValueException.expected("a [key, value] pair", pair).under(new FieldPath(List.of(at)));
            }
            path.add(at);
            try {
                pairs.add(Value.items(List.of(
                        part(new FieldPath.Index(0), kind.key(), both.items().get(0)),
                        part(new FieldPath.Index(1), kind.value(), both.items().get(1)))));
            } catch (ValueException e) {
                throw e.under(new FieldPath(List.of(at)));
            } finally {
                path.remove(path.size() - 1);
            }
        }
        requireDistinct(pairs.stream().map(pair -> pair.asList().get(0)).toList(), "a map holds each key once");
        if (!kind.ordered()) {
            pairs.sort(Comparator.comparing(pair -> pair.asList().get(0), ValueTrees::compare));
        }
        return Value.items(pairs);
    }

    private static void requireDistinct(List<Value> values, String rule) {
        Set<Value> seen = new HashSet<>();
        for (Value value : values) {
            // Objects that differ only by identity look alike here, so only plain values can be called repeats.
            if (!(value instanceof Value.Struct || value instanceof Value.Items) && !seen.add(value)) {
                throw new ValueException(FieldPath.root(), rule + ", but " + value + " is there twice");
            }
        }
    }
}
