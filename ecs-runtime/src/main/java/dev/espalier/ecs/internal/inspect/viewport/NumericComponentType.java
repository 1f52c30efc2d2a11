package dev.espalier.ecs.internal.inspect.viewport;

import dev.espalier.reflect.internal.values.kinds.KindQueries;
import dev.espalier.reflect.schema.FieldDef;
import dev.espalier.reflect.schema.Kind;
import dev.espalier.reflect.schema.Schema;
import dev.espalier.reflect.schema.TypeDef;
import dev.espalier.reflect.value.FieldPath;
import dev.espalier.reflect.value.Num;
import dev.espalier.reflect.value.Value;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * A component that some entity has, with the numbers in it that could be plotted: its own, and those one level down.
 *
 * @param name its full name
 * @param title the name that people see
 * @param fields in declared order; an undeclared number is a long or a double, according to one entity's value
 */
public record NumericComponentType(String name, String title, Map<FieldPath, Kind.Scalar> fields) {
    private static final int MAX_DEPTH = 2;

    /** Describes a type; an undeclared one is inferred from the sample. */
    static NumericComponentType of(Schema schema, TypeDef type, Value sample) {
        Map<FieldPath, Kind.Scalar> fields = new LinkedHashMap<>();
        declared(schema, type, FieldPath.root(), fields);
        sampled(sample, FieldPath.root(), fields);
        return new NumericComponentType(type.name(), schema.nameOf(type), fields);
    }

    private static void declared(Schema schema, TypeDef type, FieldPath above, Map<FieldPath, Kind.Scalar> found) {
        for (FieldDef field : type.fields()) {
            FieldPath path = above.key(field.name());
            Kind kind = field.kind() instanceof Kind.OptionalOf optional ? optional.inner() : field.kind();
            TypeDef nested = kind instanceof Kind.Named named ? schema.find(named.type()) : null;
            if (kind instanceof Kind.Scalar scalar && KindQueries.isNumber(scalar)) {
                found.put(path, scalar);
            } else if (nested != null && path.steps().size() < MAX_DEPTH) {
                declared(schema, nested, path, found);
            }
        }
    }

    private static void sampled(Value value, FieldPath path, Map<FieldPath, Kind.Scalar> found) {
        if (value instanceof Num) {
            boolean whole = value.toString().chars().allMatch(c -> c == '-' || Character.isDigit(c));
            found.put(path, whole ? Kind.Scalar.LONG : Kind.Scalar.DOUBLE);
        } else if (value instanceof Value.Text && ViewportValues.number(value, 0) != 0) {
            found.put(path, Kind.Scalar.DOUBLE);
        } else if (value instanceof Value.Struct struct && path.steps().size() < MAX_DEPTH) {
            struct.fields().forEach((key, part) -> sampled(part, path.key(key), found));
        }
    }

    static NumericComponentType fromValue(Value value) {
        Value.Struct it = value.asStruct();
        Map<FieldPath, Kind.Scalar> fields = new LinkedHashMap<>();
        for (Value pair : it.get("fields").asList()) {
            fields.put(
                    FieldPath.parse(pair.asList().get(0).asText()),
                    Kind.Scalar.valueOf(pair.asList().get(1).asText()));
        }
        return new NumericComponentType(it.get("name").asText(), it.get("title").asText(), fields);
    }

    Value toValue() {
        Value pairs = Value.items(fields.entrySet().stream()
                .map(field -> Value.items(List.of(
                        Value.of(field.getKey().toString()),
                        Value.of(field.getValue().name()))))
                .toList());
        return Value.struct()
                .put("name", name)
                .put("title", title)
                .put("fields", pairs)
                .build();
    }
}
