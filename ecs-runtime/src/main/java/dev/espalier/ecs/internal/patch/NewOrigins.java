package dev.espalier.ecs.internal.patch;

import dev.espalier.ecs.internal.access.Origin;
import dev.espalier.ecs.internal.access.WorldAccess;
import dev.espalier.ecs.internal.prefab.RootChange;
import dev.espalier.reflect.internal.tree.Handles;
import dev.espalier.reflect.value.Value;
import java.net.URI;
import java.util.List;
import java.util.concurrent.ThreadLocalRandom;

/** Creates origins for the entities that an editor makes. Ids are random, so two branches of a file never collide. */
public final class NewOrigins {
    private static final int ID_LENGTH = 8;
    private static final Value.Struct NO_EXTRAS = Value.struct().build();

    private NewOrigins() {}

    public static String randomId() {
        char[] id = new char[ID_LENGTH];
        for (int i = 0; i < id.length; i++) {
            id[i] = Character.forDigit(ThreadLocalRandom.current().nextInt(Character.MAX_RADIX), Character.MAX_RADIX);
        }
        return new String(id);
    }

    /** A new identity whose asset paths are relative to the same file as this entity's, or else the oldest load's. */
    static Origin near(WorldAccess world, long entity) {
        Origin origin = entity == Handles.NONE ? null : world.entities().origin(entity);
        List<Origin.Load> loads = origin == null ? world.entities().loads() : List.of(origin.load());
        URI source = loads.isEmpty() ? null : loads.get(0).source();
        return new Origin(new Origin.Load("", source), randomId(), NO_EXTRAS);
    }

    /** As {@link #near}. The copy of a prefab instance goes on recording its prefab's root. */
    static Origin forCopy(WorldAccess world, long original) {
        Origin near = near(world, original);
        Origin old = world.entities().origin(original);
        return old != null && old.extras().has(RootChange.KEY)
                ? new Origin(
                        near.load(),
                        near.id(),
                        NO_EXTRAS.with(RootChange.KEY, old.extras().get(RootChange.KEY)))
                : near;
    }
}
