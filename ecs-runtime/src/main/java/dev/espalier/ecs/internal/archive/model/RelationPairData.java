package dev.espalier.ecs.internal.archive.model;

import dev.espalier.reflect.schema.Schema;
import dev.espalier.reflect.schema.TypeDef;
import dev.espalier.reflect.value.FieldPath;
import dev.espalier.reflect.value.Value;
import dev.espalier.reflect.value.ValueException;
import java.util.ArrayList;
import java.util.List;
import java.util.function.BiFunction;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Handles the records inside a stored {@code RelationPairs}. No field declares their types, which follow from each
 * pair's relation and target.
 */
public final class RelationPairData {

    private RelationPairData() {}

    /** The type of a pair's data: the relation's if that has fields, or else the target's. */
    private static @Nullable TypeDef typeOf(Value pair, Schema schema) {
        if (pair instanceof Value.Struct it && it.get("data") instanceof Value.Struct) {
            for (String end : List.of("relation", "target")) {
                TypeDef type = it.get(end) instanceof Value.Text name ? schema.find(name.value()) : null;
                if (type != null && !type.fields().isEmpty()) {
                    return type;
                }
            }
        }
        return null;
    }

    private static List<Value> pairsOf(Value component) {
        return component instanceof Value.Struct it && it.get("pairs") instanceof Value.Items list
                ? list.items()
                : List.of();
    }

    /** The types, of those in a schema, whose data these components hold. */
    public static List<TypeDef> types(Stream<Value> components, Schema schema) {
        return components
                .flatMap(component -> pairsOf(component).stream())
                .flatMap(pair -> Stream.ofNullable(typeOf(pair, schema)))
                .distinct()
                .toList();
    }

    /** The component with each record that the schema describes replaced. An error is thrown with its path. */
    public static Value map(Value component, Schema schema, BiFunction<TypeDef, Value, Value> change) {
        List<Value> pairs = new ArrayList<>(pairsOf(component));
        for (int i = 0; i < pairs.size(); i++) {
            TypeDef type = typeOf(pairs.get(i), schema);
            try {
                if (type != null) {
                    Value.Struct pair = pairs.get(i).asStruct();
                    pairs.set(i, pair.with("data", change.apply(type, pair.get("data"))));
                }
            } catch (ValueException e) {
                throw e.under(FieldPath.root().key("pairs").index(i).key("data"));
            }
        }
        return pairs.isEmpty() ? component : component.asStruct().with("pairs", Value.items(pairs));
    }
}
