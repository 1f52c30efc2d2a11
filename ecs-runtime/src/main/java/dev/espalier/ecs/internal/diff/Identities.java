package dev.espalier.ecs.internal.diff;

import dev.espalier.ecs.internal.access.Origin;
import dev.espalier.ecs.internal.access.PoolAccess;
import dev.espalier.ecs.internal.access.WorldAccess;
import dev.espalier.ecs.internal.instance.WorldParts;
import dev.espalier.ecs.internal.prefab.Link;
import dev.espalier.ecs.internal.prefab.Parts;
import dev.espalier.reflect.internal.tree.Handles;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Computes the origins that entities would have after a save and a load. They differ for the parts of a prefab instance
 * that was placed or copied, which a file names after their root. Use it on the world's thread, and only while the
 * world is unchanged.
 */
public final class Identities {
    private final WorldAccess world;
    private final @Nullable PoolAccess roots;
    private final @Nullable PoolAccess parts;
    private final Map<Long, Parts> byRoot = new HashMap<>();

    public Identities(WorldAccess world) {
        this.world = world;
        roots = pool(world, Link.INSTANCE);
        parts = pool(world, Link.PART);
    }

    private static @Nullable PoolAccess pool(WorldAccess world, String type) {
        return world.pools().stream()
                .filter(pool -> pool.type().name().equals(type))
                .findFirst()
                .orElse(null);
    }

    public @Nullable Origin of(long entity) {
        Origin own = world.entities().origin(entity);
        if (own == null || roots == null || parts == null || !parts.has(entity) || roots.has(entity)) {
            return own;
        }
        long root = world.tree().parent(entity);
        while (root != Handles.NONE && !roots.has(root)) {
            root = world.tree().parent(root);
        }
        Origin top = root == Handles.NONE ? null : world.entities().origin(root);
        if (top == null) {
            return own;
        }
        Parts members =
                byRoot.computeIfAbsent(root, at -> new Parts(new WorldParts(world, Map.of()), at, "", id -> true));
        return members.contains(entity)
                ? new Origin(top.load(), top.id() + "/" + members.idOf(entity), own.extras())
                : own;
    }
}
