package dev.espalier.ecs.internal.core.world;

import dev.espalier.ecs.internal.access.PoolAccess;
import dev.espalier.ecs.internal.access.WorldAccess;
import dev.espalier.ecs.internal.core.binding.ExtraFields;
import dev.espalier.ecs.internal.level.cells.LayerCells;
import dev.espalier.reflect.internal.catalog.RegistryInternals;
import dev.espalier.reflect.internal.mapping.ObjectEncoder;
import dev.espalier.reflect.value.Value;

/** Reads a component for a panel that asks many times a second, at a bounded cost. */
public final class BoundedComponentReader {
    private BoundedComponentReader() {}

    /** As {@link #read}, for display: in another engine's game, opaque objects also show their plain fields. */
    public static Value show(WorldAccess world, PoolAccess pool, long entity) {
        Class<?> type = pool.javaType();
        return type == null || world instanceof LocalWorld
                ? read(world, pool, entity)
                : encode(ObjectEncoder.withPreviews(), type, world, pool, entity);
    }

    private static Value encode(ObjectEncoder encoder, Class<?> type, WorldAccess world, PoolAccess pool, long entity) {
        Value own = encoder.encode(
                RegistryInternals.entryOf(world.registry().type(type)).model(), pool.raw(entity));
        return ExtraFields.merge(own, pool.extras(entity));
    }

    /** The component with its huge collections opaque, which an edit treats as unchanged. */
    public static Value read(WorldAccess world, PoolAccess pool, long entity) {
        Class<?> type = pool.javaType();
        if (type == null || !(world instanceof LocalWorld)) {
            return pool.read(entity);
        }
        Value layer = LayerCells.brief(pool, entity);
        return layer != null ? layer : encode(ObjectEncoder.brief(), type, world, pool, entity);
    }
}
