package dev.espalier.editor.panels.tables;

import dev.espalier.ecs.internal.inspect.protocol.ReadMessages.PoolRow;
import dev.espalier.ecs.internal.inspect.query.QueryText;
import dev.espalier.editor.document.session.BuiltInComponent;
import dev.espalier.reflect.internal.values.ValueTrees;
import dev.espalier.reflect.internal.values.kinds.KindQueries;
import dev.espalier.reflect.schema.Schema;
import dev.espalier.reflect.schema.TypeDef;
import dev.espalier.reflect.value.FieldPath;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/** Queries to start from, made of the world's own types so that each one runs. */
final class ExampleQueries {
    /** A query, and what it finds. */
    record Example(String expr, String meaning) {}

    private ExampleQueries() {}

    static List<Example> of(Schema schema, List<PoolRow> pools) {
        List<TypeDef> types = pools.stream()
                .sorted(Comparator.comparingInt(PoolRow::size).reversed().thenComparing(PoolRow::name))
                .map(pool -> schema.find(pool.name()))
                .filter(Objects::nonNull)
                .filter(type -> !type.isHidden() && !BuiltInComponent.covers(type))
                .toList();
        List<String> names = types.stream()
                .map(type -> QueryText.typeName(schema.nameOf(type)))
                .toList();
        List<Example> examples = new ArrayList<>();
        if (names.size() > 1) {
            examples.add(new Example(names.get(0) + ", " + names.get(1), "has both components"));
            examples.add(new Example(names.get(0) + ", !" + names.get(1), "has the first, and not the second"));
            examples.add(new Example(names.get(0) + ", ?" + names.get(1), "shows the second where it is there"));
        } else if (names.size() == 1) {
            examples.add(new Example(names.get(0), "has the component"));
        }
        types.stream()
                .flatMap(type -> type.fields().stream()
                        .filter(field -> !field.isHidden() && KindQueries.isNumber(field.kind()))
                        .map(field -> ValueTrees.place(
                                QueryText.typeName(schema.nameOf(type)),
                                FieldPath.root().key(field.name()))))
                .findFirst()
                .ifPresent(field -> examples.add(new Example(field + " > 0", "passes a test on a field")));
        Map<BuiltInComponent, Example> features = new EnumMap<>(Map.of(
                BuiltInComponent.PAIRS, new Example("*(*), ?RelationPairs", "has any relation"),
                BuiltInComponent.KIND, new Example("kind != null", "has a kind"),
                BuiltInComponent.CLUSTER, new Example("cluster != null, !unloaded", "is in a loaded cluster"),
                BuiltInComponent.DISABLED, new Example("disabled", "is disabled")));
        features.forEach((feature, example) -> {
            if (pools.stream()
                    .anyMatch(pool -> pool.size() > 0 && feature.typeName().endsWith("." + pool.name()))) {
                examples.add(example);
            }
        });
        examples.add(new Example("name ~ \"a\"", "has this text in its name"));
        return examples;
    }
}
