package dev.espalier.ecs.internal.core.binding;

import dev.espalier.reflect.internal.values.ValueTrees;
import dev.espalier.reflect.schema.FieldDef;
import dev.espalier.reflect.schema.Kind;
import dev.espalier.reflect.schema.Schema;
import dev.espalier.reflect.schema.TypeDef;
import dev.espalier.reflect.value.Value;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;

/**
 * A value split into the fields that its type declares and the rest. The rest has the shape of the value, with a list's
 * positions as keys, so that it can be merged in again.
 */
public record ExtraFields(Value known, Value.Struct unknown) {
    private static final Set<String> OWN_KEYS = Set.of(ValueTrees.TYPE, ValueTrees.KIND, ValueTrees.OBJECTS);

    /** Splits a value that has been conformed leniently. */
    public static ExtraFields split(Schema schema, Kind kind, Value value) {
        if (kind instanceof Kind.OptionalOf optional) {
            return split(schema, optional.inner(), value);
        }
        if (value instanceof Value.Items list) {
            Kind item = kind instanceof Kind.ListOf of ? of.item() : kind instanceof Kind.SetOf of ? of.item() : null;
            if (item != null) {
                return items(schema, at -> item, list.items());
            }
            if (kind instanceof Kind.MapOf map) {
                return entries(schema, map, list.items());
            }
        } else if (value instanceof Value.Struct struct && !ValueTrees.isOpaque(value) && !ValueTrees.isShared(value)) {
            if (kind instanceof Kind.MapOf map && !struct.has(ValueTrees.TYPE)) {
                return fields(schema, struct, key -> map.value());
            }
            TypeDef type = schema.structOf(kind, struct);
            if (type != null) {
                return fields(schema, struct, key -> {
                    FieldDef field = type.field(key);
                    return field != null ? field.kind() : OWN_KEYS.contains(key) ? Kind.Scalar.ANY : null;
                });
            }
        }
        return new ExtraFields(value, ValueTrees.EMPTY);
    }

    /**
     * The known part without the fields that conforming added to {@code given}. The class knows defaults that its
     * description cannot, such as opaque objects and {@code Entity.NONE}.
     */
    public Value knownIn(TypeDef type, Value given) {
        if (type.form() != TypeDef.Form.STRUCT
                || !(given instanceof Value.Struct stored)
                || !(known instanceof Value.Struct whole)
                || stored.has(ValueTrees.TYPE)) {
            return known;
        }
        Value.Struct present = whole;
        for (FieldDef field : type.fields()) {
            if (!stored.has(field.name()) && field.formerNames().stream().noneMatch(stored::has)) {
                present = present.without(field.name());
            }
        }
        return present;
    }

    /** The value with the unknown fields put back wherever their place still exists. */
    public static Value merge(Value value, Value.@Nullable Struct unknown) {
        if (unknown == null) {
            return value;
        }
        if (value instanceof Value.Items list) {
            List<Value> items = new ArrayList<>(list.items());
            for (int i = 0; i < items.size(); i++) {
                if (unknown.get(Integer.toString(i)) instanceof Value.Struct inner) {
                    items.set(i, merge(items.get(i), inner));
                }
            }
            return Value.items(items);
        }
        if (!(value instanceof Value.Struct struct)) {
            return value;
        }
        Value.Struct.Builder merged = Value.struct().putAll(struct);
        unknown.fields().forEach((key, extra) -> {
            if (!struct.has(key)) {
                merged.put(key, extra);
            } else if (extra instanceof Value.Struct inner) {
                merged.put(key, merge(struct.get(key), inner));
            }
        });
        return merged.build();
    }

    private static ExtraFields entries(Schema schema, Kind.MapOf map, List<Value> pairs) {
        List<Value> known = new ArrayList<>();
        Value.Struct.Builder unknown = Value.struct();
        for (Value pair : pairs) {
            ExtraFields parts = pair instanceof Value.Items both
                    ? items(schema, at -> at == 0 ? map.key() : map.value(), both.items())
                    : new ExtraFields(pair, ValueTrees.EMPTY);
            known.add(parts.keepRest(Integer.toString(known.size()), unknown));
        }
        return new ExtraFields(Value.items(known), unknown.build());
    }

    private static ExtraFields items(Schema schema, IntFunction<Kind> kinds, List<Value> items) {
        List<Value> known = new ArrayList<>();
        Value.Struct.Builder unknown = Value.struct();
        for (Value item : items) {
            known.add(split(schema, kinds.apply(known.size()), item).keepRest(Integer.toString(known.size()), unknown));
        }
        return new ExtraFields(Value.items(known), unknown.build());
    }

    private static ExtraFields fields(Schema schema, Value.Struct struct, Function<String, @Nullable Kind> kinds) {
        Value.Struct.Builder known = Value.struct();
        Value.Struct.Builder unknown = Value.struct();
        struct.fields().forEach((key, field) -> {
            Kind kind = kinds.apply(key);
            if (kind == null) {
                unknown.put(key, field);
            } else {
                known.put(key, split(schema, kind, field).keepRest(key, unknown));
            }
        });
        return new ExtraFields(known.build(), unknown.build());
    }

    private Value keepRest(String key, Value.Struct.Builder outer) {
        if (!unknown.fields().isEmpty()) {
            outer.put(key, unknown);
        }
        return known;
    }
}
