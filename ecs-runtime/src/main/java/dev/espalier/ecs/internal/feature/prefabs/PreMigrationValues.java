package dev.espalier.ecs.internal.feature.prefabs;

import dev.espalier.ecs.internal.archive.model.ArchiveTypes;
import dev.espalier.reflect.internal.values.ValueTrees;
import dev.espalier.reflect.schema.Schema;
import dev.espalier.reflect.schema.TypeDef;
import dev.espalier.reflect.value.FieldPath;
import dev.espalier.reflect.value.Value;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * The values that a scene's components had before the game migrated them, which the scene keeps when it is saved again.
 * If it is a prefab, other scenes may still have overrides of the old version, and a migration needs the values that
 * those inherit.
 */
public final class PreMigrationValues {
    /** Their key in a scene: by id, by type, by {@link #versionOf version}. */
    public static final String KEY = "beforeMigration";

    /** A larger scene is unlikely to be a prefab, so it does not store these values. */
    public static final int MAX_ENTITIES = 200;

    private PreMigrationValues() {}

    /** The version of a type, and then those of its parts that have one. */
    public static String versionOf(TypeDef type, Schema schema) {
        return type.version()
                + ArchiveTypes.reachable(schema, List.of(type)).stream()
                        .filter(part -> !part.name().equals(type.name()) && part.version() > 1)
                        .map(part -> " " + part.shortName() + " " + part.version())
                        .collect(Collectors.joining());
    }

    /** Where a migration changes only one value, an override either has that value or does not depend on it. */
    public static boolean areNeeded(Value before, Value after) {

        List<FieldPath> changed = new ArrayList<>();
        ValueTrees.walk(before, (path, part) -> {
            boolean field =
                    !(part instanceof Value.Struct) && path.steps().stream().allMatch(FieldPath.Key.class::isInstance);
            if (field && !part.equals(ValueTrees.at(after, path))) {
                changed.add(path);
            }
        });
        return changed.size() > 1
                || changed.stream().anyMatch(path -> path.steps().size() > 1);
    }

    public static Value.Struct with(Value all, String id, TypeDef type, Schema schema, Value before) {
        String key = ValueTrees.escapeKey(id);
        Value.Struct entity = struct(struct(all).get(key));
        return struct(all)
                .with(
                        key,
                        entity.with(
                                type.shortName(),
                                struct(entity.get(type.shortName())).with(versionOf(type, schema), before)));
    }

    /**
     * Returns a nested prefab's values under the enclosing prefab's ids, without the components that the latter
     * overrides.
     */
    public static Value.Struct inherited(
            Value all, PrefabTemplate nested, UnaryOperator<String> idOf, PrefabTemplate outer) {
        Value.Struct.Builder former = Value.struct();
        struct(all).fields().forEach((key, types) -> {
            String inner = ValueTrees.unescapeKey(key);
            Value.Struct.Builder same = Value.struct();
            struct(types).fields().forEach((type, versions) -> {
                if (Objects.equals(nested.component(inner, type), outer.component(idOf.apply(inner), type))) {
                    same.put(type, versions);
                }
            });
            former.put(ValueTrees.escapeKey(idOf.apply(inner)), same.build());
        });
        return former.build();
    }

    /** Null if they do not hold that version. */
    public static @Nullable Value find(Value all, String id, TypeDef type, Schema schema) {
        return struct(struct(struct(all).get(ValueTrees.escapeKey(id))).get(type.shortName()))
                .fields()
                .get(versionOf(type, schema));
    }

    /** Anything that is not an object counts as an empty one. */
    public static Value.Struct struct(Value value) {
        return value instanceof Value.Struct it ? it : ValueTrees.EMPTY;
    }
}
