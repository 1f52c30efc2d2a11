package dev.espalier.reflect.internal.values.kinds;

import dev.espalier.reflect.internal.values.ValueTrees;
import dev.espalier.reflect.schema.FieldDef;
import dev.espalier.reflect.schema.Kind;
import dev.espalier.reflect.schema.Schema;
import dev.espalier.reflect.schema.TypeDef;
import dev.espalier.reflect.value.Value;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Static helpers that classify a {@link Kind} and find its parts. */
public final class KindQueries {

    private KindQueries() {}

    /** The type that a kind names, if it names one. */
    public static @Nullable TypeDef typeOf(Schema schema, Kind kind) {
        return kind instanceof Kind.Named named ? schema.find(named.type()) : null;
    }

    /** Gives the name of each type that a kind names, at any depth. */
    public static void eachName(Kind kind, Consumer<String> names) {
        if (kind instanceof Kind.Named named) {
            names.accept(named.type());
        }
        innerKinds(kind).forEach(inner -> eachName(inner, names));
    }

    /** The kinds directly inside an optional, a list, a set or a map; none for any other kind. */
    public static List<Kind> innerKinds(Kind kind) {
        return kind instanceof Kind.OptionalOf optional
                ? List.of(optional.inner())
                : kind == Kind.Scalar.ANY ? List.of() : partsOf(kind);
    }

    /** The kind of a collection's items, or those of a map's keys and values. An untyped tree may be either. */
    public static List<Kind> partsOf(Kind bare) {
        if (bare instanceof Kind.MapOf map) {
            return List.of(map.key(), map.value());
        }
        if (bare instanceof Kind.ListOf list) {
            return List.of(list.item());
        }
        return bare instanceof Kind.SetOf set
                ? List.of(set.item())
                : bare == Kind.Scalar.ANY ? List.of(bare) : List.of();
    }

    public static boolean isWhole(Kind kind) {
        return kind == Kind.Scalar.BYTE
                || kind == Kind.Scalar.SHORT
                || kind == Kind.Scalar.INT
                || kind == Kind.Scalar.LONG;
    }

    public static boolean isNumber(Kind kind) {
        return isWhole(kind) || kind == Kind.Scalar.FLOAT || kind == Kind.Scalar.DOUBLE;
    }

    public static boolean isPrimitive(Kind kind) {
        return isNumber(kind) || kind == Kind.Scalar.BOOLEAN || kind == Kind.Scalar.CHAR;
    }

    /** Whether this is one of libGDX's kinds of art, whose names only the running game knows. */
    public static boolean isArt(@Nullable TypeDef type) {
        return type != null
                && type.form() == TypeDef.Form.ASSET
                && type.toValue().has(ValueTrees.ART);
    }

    /** Whether a field of this kind can hold nothing but opaque objects. */
    public static boolean isOpaque(Kind kind) {
        List<Kind> inner = innerKinds(kind);
        for (int i = 0; i < inner.size(); i++) {
            if (isOpaque(inner.get(i))) {
                return true;
            }
        }
        return kind instanceof Kind.Opaque;
    }

    /** The kind of what an object or a map, in a place of this kind, has under a key. */
    public static Kind ofKey(Schema schema, Kind declared, Value.Struct value, String key) {
        TypeDef type = schema.structOf(declared, value);
        FieldDef field = type == null ? null : type.fieldKnownAs(key);
        return field != null
                ? field.kind()
                : schema.bare(declared) instanceof Kind.MapOf map && !value.has(ValueTrees.TYPE)
                        ? map.value()
                        : Kind.Scalar.ANY;
    }

    /** The kind of the items of a list or a set; {@code ANY} for anything else. */
    public static Kind ofItem(Schema schema, Kind declared) {
        Kind kind = schema.bare(declared);
        return kind instanceof Kind.ListOf list
                ? list.item()
                : kind instanceof Kind.SetOf set ? set.item() : Kind.Scalar.ANY;
    }

    /** Whether a value of this kind can hold a reference to an entity, at any depth. */
    public static boolean mayRefer(Schema schema, Kind kind) {
        return mayRefer(schema, kind, new HashSet<>());
    }

    private static boolean mayRefer(Schema schema, Kind kind, Set<Kind> seen) {
        if (!seen.add(kind)) {
            return false;
        }
        Stream<Kind> inner = innerKinds(kind).stream();
        if (kind instanceof Kind.Named it) {
            TypeDef type = schema.find(it.type());
            if (type == null || type.form() == TypeDef.Form.UNTYPED) {
                return true;
            }
            inner = type.form() == TypeDef.Form.VALUE
                    ? Stream.of(type.kind())
                    : Stream.concat(
                            type.fields().stream().map(FieldDef::kind),
                            Stream.concat(type.cases().stream(), type.subtypes().stream())
                                    .map(Kind.Named::new));
        }
        return kind == Kind.Scalar.ENTITY
                || kind == Kind.Scalar.ANY
                || inner.anyMatch(each -> mayRefer(schema, each, seen));
    }
}
