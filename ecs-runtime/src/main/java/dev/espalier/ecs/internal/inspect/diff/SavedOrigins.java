package dev.espalier.ecs.internal.inspect.diff;

import dev.espalier.ecs.internal.access.EntityOrigin;
import dev.espalier.ecs.internal.access.PoolAccess;
import dev.espalier.ecs.internal.access.WorldAccess;
import dev.espalier.ecs.internal.feature.prefabs.InstanceParts;
import dev.espalier.ecs.internal.feature.prefabs.instance.WorldPartSource;
import dev.espalier.reflect.internal.values.HandleBits;
import dev.espalier.reflect.internal.values.TypeNames;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Computes the origins that entities would have after a save and a load. They differ for the parts of a prefab instance
 * that was placed or copied, which a file names after their root. Use it on the world's thread, and only while the
 * world is unchanged.
 */
public final class SavedOrigins {
    private final WorldAccess world;
    private final @Nullable PoolAccess roots;
    private final @Nullable PoolAccess parts;
    private final Map<Long, InstanceParts> byRoot = new HashMap<>();

    public SavedOrigins(WorldAccess world) {
        this.world = world;
        roots = world.findPool(TypeNames.PREFAB_INSTANCE);
        parts = world.findPool(TypeNames.PREFAB_PART);
    }

    public @Nullable EntityOrigin of(long entity) {
        EntityOrigin own = world.entities().origin(entity);
        if (own == null || roots == null || parts == null || !parts.has(entity) || roots.has(entity)) {
            return own;
        }
        long root = world.tree().parent(entity);
        while (root != HandleBits.NONE && !roots.has(root)) {
            root = world.tree().parent(root);
        }
        EntityOrigin top = root == HandleBits.NONE ? null : world.entities().origin(root);
        if (top == null) {
            return own;
        }
        InstanceParts members = byRoot.computeIfAbsent(
                root, at -> new InstanceParts(new WorldPartSource(world, Map.of()), at, "", id -> true));
        return members.contains(entity)
                ? new EntityOrigin(top.load(), top.id() + "/" + members.idOf(entity), own.extras())
                : own;
    }
}
