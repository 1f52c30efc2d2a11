package dev.espalier.inspector.internal.engines.artemis;

import com.artemis.BaseSystem;
import com.artemis.ComponentMapper;
import com.artemis.EntityEdit;
import com.artemis.EntitySubscription.SubscriptionListener;
import com.artemis.World;
import com.artemis.utils.IntBag;
import dev.espalier.inspector.internal.agent.hooks.DiscoveredWorlds;
import dev.espalier.inspector.internal.agent.hooks.EngineHooks;
import dev.espalier.inspector.internal.agent.hooks.HookSite;
import dev.espalier.inspector.internal.engines.common.EngineAdapter;
import dev.espalier.inspector.internal.engines.common.EngineReflection;
import dev.espalier.inspector.internal.engines.common.EntityLookups;
import dev.espalier.inspector.internal.engines.common.ForeignEntityTable;
import dev.espalier.inspector.internal.engines.common.ForeignWorld;
import java.lang.invoke.MethodHandle;
import java.lang.reflect.Field;
import java.util.List;
import java.util.function.BiFunction;
import java.util.function.Predicate;

/** The hook sites in Artemis-odb. Each system's own {@code process} is hooked, so any invocation strategy works. */
public final class ArtemisHooks implements EngineHooks {
    private static final MethodHandle CHECK_PROCESSING = EngineReflection.handle(BaseSystem.class, "checkProcessing");
    private static final String ADD = "add(Lcom/artemis/Component;Lcom/artemis/ComponentType;)Lcom/artemis/EntityEdit;";
    private static final Field WORLD = EngineReflection.field(BaseSystem.class, "world");

    @Override
    public List<HookSite> sites(DiscoveredWorlds worlds) {
        EngineReflection.preload(
                ArtemisAdapter.class,
                ArtemisReservedIds.class,
                ArtemisEntityCounts.class,
                ArtemisManagerBackup.class,
                ArtemisMemberships.class,
                ArtemisIncomingLinks.class,
                ArtemisSubscriptions.class,
                ArtemisPoolBypass.class);
        BiFunction<Object, ForeignEntityTable, EngineAdapter> adapter =
                (world, entityTable) -> new ArtemisAdapter((World) world, entityTable, false);
        Predicate<Object> wantsToRun = ArtemisHooks::isWilling;
        return List.of(
                HookSite.exit(World.class, "process", (world, same) -> {
                    ForeignWorld known = worlds.find(world);
                    if (known != null) {
                        known.loop().raiseDeferred();
                    }
                    worlds.frameEnded(world, adapter);
                }),
                HookSite.exit(World.class, "dispose", (world, same) -> worlds.closed(world)),
                HookSite.insteadOf(
                        BaseSystem.class,
                        "process",
                        "checkProcessing",
                        (system, same) -> ArtemisAdapter.isBookkeeping(system)
                                ? isWilling(system)
                                : worlds.admits(worldOf(system), system, wantsToRun)),
                HookSite.catching(
                        BaseSystem.class,
                        "process",
                        (system, thrown) -> worlds.absorbs(worldOf(system), system, thrown)),
                HookSite.processing(BaseSystem.class, "(process\\w*|inserted|removed)\\((I|Lcom/artemis/Entity;).*"),
                guardListeners(worlds, "inserted"),
                guardListeners(worlds, "removed"),
                changing(worlds, "create(I)Lcom/artemis/Component;", false),
                changing(worlds, "internalCreate", false),
                changing(worlds, "remove(I)V", true),
                changing(worlds, "internalRemove", true),
                HookSite.result(EntityEdit.class, ADD, (edit, same) -> {
                    if (worlds.areObserved()) {
                        replaced(worlds, (EntityEdit) edit);
                    }
                }));
    }

    /** A mapper's method that changes nothing unless the entity has the component, or unless it lacks it. */
    private static HookSite changing(DiscoveredWorlds worlds, String method, boolean ifPresent) {
        return HookSite.entryWithInt(ComponentMapper.class, method, (self, id) -> {
            ComponentMapper<?> mapper = (ComponentMapper<?>) self;
            if (worlds.areObserved() && id >= 0 && holds(mapper, id) == ifPresent) {
                worlds.changing(mapper, id, mapper.getType().getType());
            }
        });
    }

    /** An id beyond the mapper's array is the game's fault, which its own call is left to report. */
    private static boolean holds(ComponentMapper<?> mapper, int id) {
        try {
            return mapper.has(id);
        } catch (IndexOutOfBoundsException e) {
            return false;
        }
    }

    private static void replaced(DiscoveredWorlds worlds, EntityEdit edit) {
        try {
            ForeignWorld world = worlds.find(edit.getEntity().getWorld());
            if (world != null) {
                world.entityTable().changing(edit.getEntityId(), null);
            }
        } catch (Throwable e) {
            worlds.report(e);
        }
    }

    @Override
    public List<HookSite> onDemandSites() {
        return List.of(
                HookSite.entryWithInt(ComponentMapper.class, "get(I)Lcom/artemis/Component;", EntityLookups::note));
    }

    /** Artemis would leave the remaining subscriptions out of date, so the exception waits for the next system. */
    private static HookSite guardListeners(DiscoveredWorlds worlds, String event) {
        return HookSite.guard(
                ArtemisSubscriptions.notifier(),
                HookSite.ANY_METHOD,
                EngineReflection.method(SubscriptionListener.class, event, IntBag.class),
                (listener, thrown) -> !(thrown instanceof Throwable fault) || defers(worlds, listener, fault));
    }

    private static boolean defers(DiscoveredWorlds worlds, Object listener, Throwable thrown) {
        try {
            ForeignWorld world = worlds.findBy(adapter -> ((ArtemisAdapter) adapter).hasListener(listener));
            return world != null && world.loop().defers(listener, thrown);
        } catch (Throwable e) {
            worlds.report(e);
            return false;
        }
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
            throw EngineReflection.rethrow(e);
        }
    }
}
