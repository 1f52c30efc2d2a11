package dev.espalier.editor.panels.fields;

import dev.espalier.reflect.schema.FieldDef;
import dev.espalier.reflect.schema.Kind;
import dev.espalier.reflect.schema.Schema;
import dev.espalier.reflect.schema.TypeDef;
import dev.espalier.reflect.value.Value;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Works out the value that Reset to Default writes. */
final class FieldDefaults {
    private FieldDefaults() {}

    /** Null if there is nothing to write. An object lacks the fields that are to stay as they are. */
    static @Nullable Value of(FieldModel field) {
        Value known = known(field);
        return known != null && field.host().isLive()
                ? withoutNulls(field.part().placeKind(), known)
                : known;
    }

    /** The outermost default wins: the x of a scale that starts as (1, 1) is 1, whatever a new vector has. */
    private static @Nullable Value known(FieldModel field) {
        Schema schema = field.host().schema();
        FieldDef declared = field.part().declared();
        FieldModel holder = field.parent();
        if (declared == null) {
            return field.role() == FieldModel.Role.ROOT ? ofWhole(schema, field.kind()) : null;
        }
        if (holder != null && holder.part().declared() != null) {
            Value outer = known(holder);
            if (outer == null) {
                return null;
            }
            if (outer instanceof Value.Struct struct
                    && struct.has(declared.name())
                    && FieldPartLister.tag(outer).equals(FieldPartLister.tag(holder.value()))) {
                return struct.get(declared.name());
            }
        }
        return ofDeclared(schema, declared);
    }

    private static @Nullable Value ofWhole(Schema schema, Kind kind) {
        TypeDef type = kind instanceof Kind.Named named ? schema.find(named.type()) : null;
        if (type == null || !hasUnknownDefaults(type)) {
            return BlankValues.of(schema, kind);
        }
        Value.Struct.Builder out = Value.struct();
        type.fields().stream()
                .filter(field -> field.declaredDefault() != null)
                .forEach(field -> out.put(field.name(), Objects.requireNonNull(field.declaredDefault())));
        Value.Struct known = out.build();
        return known.fields().isEmpty() ? null : known;
    }

    /** Null where only a constructor knows, which could not be run or does not exist. */
    static @Nullable Value ofDeclared(Schema schema, FieldDef field) {

        boolean unknown = field.declaredDefault() == null
                && schema.types().stream()
                        .anyMatch(type -> field.equals(type.field(field.name()))
                                && (hasUnknownDefaults(type) || hasUnknownDefault(type, field)));
        return unknown ? null : schema.defaultOf(field);
    }

    private static boolean hasUnknownDefault(TypeDef type, FieldDef field) {
        return type.toValue()
                .get("fields")
                .asList()
                .get(type.fields().indexOf(field))
                .asStruct()
                .has("unknownDefault");
    }

    private static boolean hasUnknownDefaults(TypeDef type) {
        return type.toValue().has("unknownDefaults");
    }

    /** A running game has filled in what its constructors leave null, and relies on those values. */
    private static @Nullable Value withoutNulls(Kind kind, Value value) {
        if (value instanceof Value.Struct struct) {
            Value.Struct.Builder out = Value.struct();
            struct.fields().forEach((name, part) -> {
                Value kept = withoutNulls(Kind.Scalar.ANY, part);
                if (kept != null) {
                    out.put(name, kept);
                }
            });
            Value.Struct rest = out.build();
            return rest.fields().isEmpty() && !struct.fields().isEmpty() ? null : rest;
        }
        return holdsNull(value) && !(kind instanceof Kind.OptionalOf) ? null : value;
    }

    private static boolean holdsNull(Value value) {
        return value.isNull()
                || (value instanceof Value.Items list && list.items().stream().anyMatch(FieldDefaults::holdsNull));
    }
}
