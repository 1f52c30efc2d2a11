package dev.espalier.editor.pools;

import dev.espalier.ecs.internal.query.QueryText;
import dev.espalier.editor.builtin.BuiltIn;
import dev.espalier.inspector.internal.client.Results.Pool;
import dev.espalier.reflect.internal.kinds.Kinds;
import dev.espalier.reflect.internal.tree.Trees;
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
final class Examples {
    /** A query, and what it finds. */
    record Example(String expr, String meaning) {}

    private Examples() {}

    static List<Example> of(Schema schema, List<Pool> pools) {
        List<TypeDef> types = pools.stream()
                .sorted(Comparator.comparingInt(Pool::size).reversed().thenComparing(Pool::name))
                .map(pool -> schema.find(pool.name()))
                .filter(Objects::nonNull)
                .filter(type -> !type.isHidden() && !BuiltIn.covers(type))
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
                        .filter(field -> !field.isHidden() && Kinds.isNumber(field.kind()))
                        .map(field -> Trees.place(
                                QueryText.typeName(schema.nameOf(type)),
                                FieldPath.root().key(field.name()))))
                .findFirst()
                .ifPresent(field -> examples.add(new Example(field + " > 0", "passes a test on a field")));
        Map<BuiltIn, Example> features = new EnumMap<>(Map.of(
                BuiltIn.PAIRS, new Example("*(*), ?RelationPairs", "has any relation"),
                BuiltIn.KIND, new Example("kind != null", "has a kind"),
                BuiltIn.CLUSTER, new Example("cluster != null, !unloaded", "is in a loaded cluster"),
                BuiltIn.DISABLED, new Example("disabled", "is disabled")));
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
