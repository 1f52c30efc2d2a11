package dev.espalier.ecs.internal.patch;

import dev.espalier.ecs.internal.access.EntityOrigin;
import dev.espalier.ecs.internal.access.WorldAccess;
import dev.espalier.ecs.internal.feature.prefabs.PrefabRootChange;
import dev.espalier.reflect.internal.values.HandleBits;
import dev.espalier.reflect.internal.values.ValueTrees;
import java.net.URI;
import java.util.List;
import java.util.concurrent.ThreadLocalRandom;

/** Creates origins for the entities that an editor makes. Ids are random, so two branches of a file never collide. */
public final class EntityOriginFactory {
    private static final int ID_LENGTH = 8;

    private EntityOriginFactory() {}

    public static String randomId() {
        char[] id = new char[ID_LENGTH];
        for (int i = 0; i < id.length; i++) {
            id[i] = Character.forDigit(ThreadLocalRandom.current().nextInt(Character.MAX_RADIX), Character.MAX_RADIX);
        }
        return new String(id);
    }

    /** A new identity whose asset paths are relative to the same file as this entity's, or else the oldest load's. */
    static EntityOrigin near(WorldAccess world, long entity) {
        EntityOrigin origin =
                entity == HandleBits.NONE ? null : world.entities().origin(entity);
        List<EntityOrigin.Load> loads = origin == null ? world.entities().loads() : List.of(origin.load());
        URI source = loads.isEmpty() ? null : loads.get(0).source();
        return new EntityOrigin(new EntityOrigin.Load("", source), randomId(), ValueTrees.EMPTY);
    }

    /** As {@link #near}. The copy of a prefab instance goes on recording its prefab's root. */
    static EntityOrigin forCopy(WorldAccess world, long original) {
        EntityOrigin near = near(world, original);
        EntityOrigin old = world.entities().origin(original);
        return old != null && old.extras().has(PrefabRootChange.KEY)
                ? new EntityOrigin(
                        near.load(),
                        near.id(),
                        ValueTrees.EMPTY.with(PrefabRootChange.KEY, old.extras().get(PrefabRootChange.KEY)))
                : near;
    }
}
