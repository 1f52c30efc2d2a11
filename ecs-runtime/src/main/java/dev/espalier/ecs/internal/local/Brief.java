package dev.espalier.ecs.internal.local;

import dev.espalier.ecs.internal.access.PoolAccess;
import dev.espalier.ecs.internal.access.WorldAccess;
import dev.espalier.ecs.internal.binding.Extras;
import dev.espalier.ecs.internal.cells.Layers;
import dev.espalier.reflect.internal.catalog.Backstage;
import dev.espalier.reflect.internal.model.Encoder;
import dev.espalier.reflect.value.Value;

/** Reads a component for a panel that asks many times a second, at a bounded cost. */
public final class Brief {
    private Brief() {}

    /** As {@link #read}, for display: in another engine's game, opaque objects also show their plain fields. */
    public static Value show(WorldAccess world, PoolAccess pool, long entity) {
        Class<?> type = pool.javaType();
        return type == null || world instanceof LocalWorld
                ? read(world, pool, entity)
                : encode(Encoder.glimpsing(), type, world, pool, entity);
    }

    private static Value encode(Encoder encoder, Class<?> type, WorldAccess world, PoolAccess pool, long entity) {
        Value own =
                encoder.encode(Backstage.entryOf(world.registry().type(type)).model(), pool.raw(entity));
        return Extras.merge(own, pool.extras(entity));
    }

    /** The component with its huge collections opaque, which an edit treats as unchanged. */
    public static Value read(WorldAccess world, PoolAccess pool, long entity) {
        Class<?> type = pool.javaType();
        if (type == null || !(world instanceof LocalWorld)) {
            return pool.read(entity);
        }
        Value layer = Layers.brief(pool, entity);
        return layer != null ? layer : encode(Encoder.brief(), type, world, pool, entity);
    }
}
