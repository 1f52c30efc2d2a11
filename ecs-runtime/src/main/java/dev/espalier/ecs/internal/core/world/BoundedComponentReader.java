package dev.espalier.ecs.internal.core.world;

import dev.espalier.ecs.internal.access.PoolAccess;
import dev.espalier.ecs.internal.access.WorldAccess;
import dev.espalier.ecs.internal.core.binding.ExtraFields;
import dev.espalier.ecs.internal.level.cells.LayerCells;
import dev.espalier.reflect.internal.mapping.ObjectEncoder;
import dev.espalier.reflect.value.Value;

/** Reads a component for a panel that asks many times a second, at a bounded cost. */
public final class BoundedComponentReader {
    private BoundedComponentReader() {}

    /** As {@link #read}, for display: in another engine's game, opaque objects also show their plain fields. */
    public static Value show(WorldAccess world, PoolAccess pool, long entity) {
        return pool.javaType() == null || world instanceof LocalWorld
                ? read(world, pool, entity)
                : encode(ObjectEncoder.withPreviews(), world, pool, entity);
    }

    private static Value encode(ObjectEncoder encoder, WorldAccess world, PoolAccess pool, long entity) {
        return ExtraFields.merge(encoder.encode(world.modelOf(pool), pool.raw(entity)), pool.extras(entity));
    }

    /** The component with its huge collections opaque, which an edit treats as unchanged. */
    public static Value read(WorldAccess world, PoolAccess pool, long entity) {
        if (pool.javaType() == null || !(world instanceof LocalWorld)) {
            return pool.read(entity);
        }
        Value layer = LayerCells.brief(pool, entity);
        return layer != null ? layer : encode(ObjectEncoder.brief(), world, pool, entity);
    }
}
