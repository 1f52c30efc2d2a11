package dev.espalier.ecs.internal.feature.relations;

import dev.espalier.ecs.error.EcsException;
import dev.espalier.ecs.internal.access.ComponentCarrier;
import dev.espalier.ecs.internal.access.PoolAccess;
import dev.espalier.ecs.internal.access.WorldAccess;
import dev.espalier.ecs.internal.archive.model.ArchiveTypes;
import dev.espalier.ecs.internal.archive.model.RelationPairData;
import dev.espalier.ecs.internal.core.world.LocalWorld;
import dev.espalier.ecs.internal.core.world.WorldExtensions;
import dev.espalier.ecs.internal.feature.clusters.EntityUnloader;
import dev.espalier.reflect.internal.migration.TypeEvolution;
import dev.espalier.reflect.internal.migration.ValueUpgrade;
import dev.espalier.reflect.internal.values.TypeNames;
import dev.espalier.reflect.schema.Schema;
import dev.espalier.reflect.schema.TypeDef;
import dev.espalier.reflect.value.FieldPath;
import dev.espalier.reflect.value.Value;
import dev.espalier.reflect.value.ValueException;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Migrates pair data that was loaded before its class was known, once it is known. Use it on the world's thread. */
public final class PairDataMigrator implements WorldExtensions.Listener {
    /** By type, the descriptions that its data was loaded under. */
    private final Map<TypeDef, Schema> waiting = new LinkedHashMap<>();

    private PairDataMigrator() {}

    @Override
    public void reset() {
        waiting.clear();
    }

    /** Notes those of these types of loaded data that have no class yet. */
    public static void await(WorldAccess world, List<TypeDef> types) {
        for (TypeDef type : types) {
            if (world instanceof LocalWorld local && world.registry().find(type.name()) == null) {
                local.extensions()
                        .get(PairDataMigrator.class, same -> new PairDataMigrator())
                        .waiting
                        .putIfAbsent(type, Schema.of(ArchiveTypes.reachable(world.schema(), List.of(type))));
            }
        }
    }

    /** Refuses, and changes no pair of that type, if its data does not fit the class. */
    public static void catchUp(WorldAccess world) {
        PairDataMigrator upgrade =
                world instanceof LocalWorld local ? local.extensions().find(PairDataMigrator.class) : null;
        PairIndex index = upgrade == null || upgrade.waiting.isEmpty() ? null : PairIndex.find(world);
        if (upgrade == null || index == null) {
            return;
        }
        Schema classes = world.registry().schema();
        for (Map.Entry<TypeDef, Schema> each : List.copyOf(upgrade.waiting.entrySet())) {
            TypeDef stored = each.getKey();
            TypeDef current = TypeEvolution.successorOf(stored, classes);
            if (current != null) {
                try {
                    Map<Long, Object> changed = upgraded(
                            world,
                            index.pool(),
                            stored,
                            new ValueUpgrade(stored, current, each.getValue(), classes, world.registry()));
                    // This comes first, since a hook may read a pair.
                    upgrade.waiting.remove(stored);
                    world.atomically(() -> changed.forEach(index.pool()::putRaw));
                } catch (ValueException e) {
                    throw new EcsException(
                            EcsException.Reason.BAD_VALUE,
                            "the loaded data of " + stored.shortName() + " pairs does not fit its class: "
                                    + e.getMessage(),
                            e);
                }
            }
        }
    }

    private static Map<Long, Object> upgraded(WorldAccess world, PoolAccess pool, TypeDef stored, ValueUpgrade steps) {
        if (steps.migrates() && holdsUnloadedPairs(world)) {
            throw new ValueException(
                    FieldPath.root(),
                    "it needs a migration while some pairs are unloaded; register the class before the load");
        }
        Schema only = Schema.of(List.of(stored));
        Map<Long, Object> changed = new LinkedHashMap<>();
        pool.entities().forEach(source -> {
            Value before = pool.read(source);
            Value after = RelationPairData.map(before, only, (type, data) -> steps.apply(data));
            if (!after.equals(before)) {
                changed.put(source, pool.decode(after, null));
            }
        });
        return changed;
    }

    private static boolean holdsUnloadedPairs(WorldAccess world) {
        PoolAccess marks = EntityUnloader.pool(world, TypeNames.ENTITY_UNLOADED);
        return marks.entities()
                .anyMatch(entity -> ((ComponentCarrier) marks.raw(entity))
                        .carried().stream().anyMatch(held -> held.type().name().equals(TypeNames.RELATION_PAIRS)));
    }
}
