package dev.espalier.ecs.internal.instance;

import dev.espalier.ecs.internal.access.PoolAccess;
import dev.espalier.ecs.internal.access.WorldAccess;
import dev.espalier.ecs.internal.cluster.Unloading;
import dev.espalier.ecs.internal.prefab.Link;
import dev.espalier.ecs.internal.prefab.Parts;
import dev.espalier.reflect.internal.tree.Handles;
import dev.espalier.reflect.value.Value;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Gives access to a world's entities for reading the parts of prefab instances. */
public final class WorldParts implements Parts.Source {
    private final WorldAccess world;
    private final Map<Long, String> ids;
    private final PoolAccess roots;
    private final PoolAccess parts;

    /** @param ids inner ids to use in place of the entities' own */
    public WorldParts(WorldAccess world, Map<Long, String> ids) {
        this.world = world;
        this.ids = ids;
        this.roots = Unloading.pool(world, Link.INSTANCE);
        this.parts = Unloading.pool(world, Link.PART);
    }

    /** Whether a reference's target is alive. */
    public boolean exists(String target) {
        return world.entities().isAlive(Handles.parse(target));
    }

    @Override
    public long[] children(long entity) {
        return world.tree().children(entity, 0, Integer.MAX_VALUE);
    }

    @Override
    public @Nullable String partId(long entity) {
        String given = ids.get(entity);
        return (given != null || roots.has(entity) || !parts.has(entity)) ? given : Link.partId(parts.read(entity));
    }

    @Override
    public @Nullable String name(long entity) {
        return entity == Handles.NONE ? null : world.tree().name(entity);
    }

    @Override
    public Map<String, Value> components(long entity) {
        Map<String, Value> found = new HashMap<>();
        if (entity != Handles.NONE) {
            for (PoolAccess pool : world.poolsOf(entity)) {
                if (!Link.OWN_TYPES.contains(pool.type().name())) {
                    found.put(pool.type().name(), pool.read(entity));
                }
            }
        }
        return found;
    }

    @Override
    public String target(long entity) {
        return Handles.text(entity);
    }
}
