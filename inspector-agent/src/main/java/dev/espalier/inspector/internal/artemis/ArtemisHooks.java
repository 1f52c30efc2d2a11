package dev.espalier.inspector.internal.artemis;

import com.artemis.BaseSystem;
import com.artemis.World;
import dev.espalier.inspector.internal.foreign.Adapter;
import dev.espalier.inspector.internal.foreign.Members;
import dev.espalier.inspector.internal.foreign.Roster;
import dev.espalier.inspector.internal.hooks.EngineHooks;
import dev.espalier.inspector.internal.hooks.Sightings;
import dev.espalier.inspector.internal.hooks.Site;
import java.lang.invoke.MethodHandle;
import java.lang.reflect.Field;
import java.util.List;
import java.util.function.BiFunction;
import java.util.function.Predicate;

/** The hook sites in Artemis-odb. Each system's own {@code process} is hooked, so any invocation strategy works. */
public final class ArtemisHooks implements EngineHooks {
    private static final MethodHandle CHECK_PROCESSING = Members.handle(BaseSystem.class, "checkProcessing");
    private static final Field WORLD = Members.field(BaseSystem.class, "world");

    @Override
    public List<Site> sites(Sightings worlds) {
        Members.preload(
                ArtemisAdapter.class,
                HeldIds.class,
                Census.class,
                Labels.class,
                Memberships.class,
                IncomingLinks.class,
                Subscriptions.class,
                PoolBypass.class);
        rehearse();
        BiFunction<Object, Roster, Adapter> adapter =
                (world, roster) -> new ArtemisAdapter((World) world, roster, false);
        Predicate<Object> willing = ArtemisHooks::isWilling;
        return List.of(
                Site.exit(World.class, "process", (world, same) -> worlds.frameEnded(world, adapter)),
                Site.exit(World.class, "dispose", (world, same) -> worlds.closed(world)),
                Site.insteadOf(
                        BaseSystem.class,
                        "process",
                        "checkProcessing",
                        (system, same) -> ArtemisAdapter.isBookkeeping(system)
                                ? isWilling(system)
                                : worlds.admits(worldOf(system), system, willing)),
                guard(worlds, "begin"),
                guard(worlds, "processSystem"),
                guard(worlds, "end"));
    }

    private static Site guard(Sightings worlds, String step) {
        return Site.guard(
                BaseSystem.class,
                "process",
                Members.method(BaseSystem.class, step),
                (system, thrown) -> thrown == null || worlds.guard(worldOf(system), system, thrown));
    }

    /** Links the calls below, which would otherwise take the first hooked frame several milliseconds. */
    private static void rehearse() {
        BaseSystem idle = new BaseSystem() {
            @Override
            protected void processSystem() {}
        };
        boolean unused = isWilling(idle) && ArtemisAdapter.isBookkeeping(worldOf(idle));
    }

    /** The world of a system. One that is in no world is returned itself, and so matches no world. */
    private static Object worldOf(Object system) {
        try {
            Object world = WORLD.get(system);
            return world != null ? world : system;
        } catch (IllegalAccessException e) {
            return system;
        }
    }

    private static boolean isWilling(Object system) {
        try {
            return (boolean) CHECK_PROCESSING.invokeExact((BaseSystem) system);
        } catch (Throwable e) {
            throw Members.rethrow(e);
        }
    }
}
