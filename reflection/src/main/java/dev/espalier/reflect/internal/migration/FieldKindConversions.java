package dev.espalier.reflect.internal.migration;

import dev.espalier.reflect.internal.values.ValueTrees;
import dev.espalier.reflect.internal.values.kinds.KindQueries;
import dev.espalier.reflect.schema.FieldDef;
import dev.espalier.reflect.schema.Kind;
import dev.espalier.reflect.value.Value;
import java.util.HashMap;
import java.util.Map;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Converts the stored value of a field whose kind has changed, in the cases that conforming would refuse. */
final class FieldKindConversions {
    private static final Pattern HEX = Pattern.compile("#\\p{XDigit}{6}(\\p{XDigit}{2})?");

    private FieldKindConversions() {}

    /** Returns null if no field of the type needs a conversion. */
    static @Nullable UnaryOperator<Value> of(TypeEvolution type) {
        Map<String, Function<Value, @Nullable Value>> byField = new HashMap<>();
        for (FieldDef stored : type.stored().fields()) {
            FieldDef now = type.current().fieldKnownAs(stored.name());
            Function<Value, @Nullable Value> conversion = now == null ? null : between(stored, now);
            if (conversion != null) {
                byField.put(stored.name(), conversion);
            }
        }
        return byField.isEmpty() ? null : value -> apply(byField, value);
    }

    /** A conversion gives null to leave the field out, so that it takes its default. */
    private static @Nullable Function<Value, @Nullable Value> between(FieldDef stored, FieldDef now) {
        if (KindQueries.isOpaque(stored.kind()) && !KindQueries.isOpaque(now.kind())) {
            // The file could not hold the field, so the stored value is only a placeholder.
            return value -> value.isNull()
                            || ValueTrees.holdsOpaque(value)
                            || value.equals(stored.declaredDefault())
                            || value.toString().matches("\\[]|\\{}")
                    ? null
                    : value;
        }
        if (stored.kind() == Kind.Scalar.STRING && stored.isColor() && now.isColor()) {
            boolean packed = now.kind() == Kind.Scalar.INT;
            return packed || now.kind() instanceof Kind.Named ? value -> color(value, packed) : null;
        }
        boolean required = now.kind() instanceof Kind.Scalar && now.kind() != Kind.Scalar.ANY;
        return stored.kind() instanceof Kind.OptionalOf && required ? value -> value.isNull() ? null : value : null;
    }

    private static Value apply(Map<String, Function<Value, @Nullable Value>> byField, Value value) {
        if (!(value instanceof Value.Struct struct)) {
            return value;
        }
        Value.Struct.Builder out = Value.struct();
        struct.fields().forEach((name, field) -> {
            Function<Value, @Nullable Value> conversion = byField.get(name);
            ValueRewriter.put(out, name, conversion == null ? field : conversion.apply(field));
        });
        return out.build();
    }

    private static @Nullable Value color(Value value, boolean packed) {
        if (value.isNull() || value.equals(Value.of(""))) {
            return null;
        }
        if (!(value instanceof Value.Text text) || !HEX.matcher(text.value()).matches()) {
            return value;
        }
        int rgba = Integer.parseUnsignedInt((text.value() + "ff").substring(1, 9), 16);
        if (packed) {
            return Value.of(Integer.rotateRight(rgba, 8));
        }
        Value.Struct.Builder parts = Value.struct();
        for (int i = 0; i < 4; i++) {
            parts.put("rgba".substring(i, i + 1), Value.of((rgba >>> (24 - 8 * i) & 0xff) / 255f));
        }
        return parts.build();
    }
}
