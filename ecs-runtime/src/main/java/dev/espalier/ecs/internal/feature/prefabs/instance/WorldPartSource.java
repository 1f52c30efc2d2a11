package dev.espalier.ecs.internal.feature.prefabs.instance;

import dev.espalier.ecs.internal.access.PoolAccess;
import dev.espalier.ecs.internal.access.WorldAccess;
import dev.espalier.ecs.internal.feature.clusters.EntityUnloader;
import dev.espalier.ecs.internal.feature.prefabs.InstanceParts;
import dev.espalier.ecs.internal.feature.prefabs.PrefabLink;
import dev.espalier.reflect.internal.values.HandleBits;
import dev.espalier.reflect.internal.values.TypeNames;
import dev.espalier.reflect.value.Value;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Gives access to a world's entities for reading the parts of prefab instances. */
public final class WorldPartSource implements InstanceParts.Source {
    private final WorldAccess world;
    private final Map<Long, String> ids;
    private final PoolAccess roots;
    private final PoolAccess parts;

    /** @param ids inner ids to use in place of the entities' own */
    public WorldPartSource(WorldAccess world, Map<Long, String> ids) {
        this.world = world;
        this.ids = ids;
        this.roots = EntityUnloader.pool(world, TypeNames.PREFAB_INSTANCE);
        this.parts = EntityUnloader.pool(world, TypeNames.PREFAB_PART);
    }

    /** Whether a reference's target is alive. */
    public boolean exists(String target) {
        return world.entities().isAlive(HandleBits.parse(target));
    }

    @Override
    public long[] children(long entity) {
        return world.tree().children(entity, 0, Integer.MAX_VALUE);
    }

    @Override
    public @Nullable String partId(long entity) {
        String given = ids.get(entity);
        return (given != null || roots.has(entity) || !parts.has(entity))
                ? given
                : PrefabLink.partId(parts.read(entity));
    }

    @Override
    public @Nullable String name(long entity) {
        return entity == HandleBits.NONE ? null : world.tree().name(entity);
    }

    @Override
    public Map<String, Value> components(long entity) {
        Map<String, Value> found = new HashMap<>();
        if (entity != HandleBits.NONE) {
            for (PoolAccess pool : world.poolsOf(entity)) {
                if (!PrefabLink.OWN_TYPES.contains(pool.type().name())) {
                    found.put(pool.type().name(), pool.read(entity));
                }
            }
        }
        return found;
    }

    @Override
    public String target(long entity) {
        return HandleBits.text(entity);
    }
}
