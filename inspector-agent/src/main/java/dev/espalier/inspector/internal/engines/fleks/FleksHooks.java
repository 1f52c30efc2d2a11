package dev.espalier.inspector.internal.engines.fleks;

import com.github.quillraven.fleks.ComponentsHolder;
import com.github.quillraven.fleks.Entity;
import com.github.quillraven.fleks.Family;
import com.github.quillraven.fleks.IntervalSystem;
import com.github.quillraven.fleks.World;
import dev.espalier.inspector.internal.agent.hooks.DiscoveredWorlds;
import dev.espalier.inspector.internal.agent.hooks.EngineHooks;
import dev.espalier.inspector.internal.agent.hooks.HookSite;
import dev.espalier.inspector.internal.engines.common.EngineAdapter;
import dev.espalier.inspector.internal.engines.common.EngineReflection;
import dev.espalier.inspector.internal.engines.common.EntityLookups;
import dev.espalier.inspector.internal.engines.common.ForeignEntityTable;
import dev.espalier.inspector.internal.engines.common.ForeignWorld;
import java.lang.reflect.Method;
import java.util.ArrayList;
import java.util.List;
import java.util.function.BiConsumer;
import java.util.function.BiFunction;
import java.util.function.BiPredicate;
import java.util.function.ObjIntConsumer;
import java.util.stream.Stream;
import org.objectweb.asm.Type;

/**
 * The hook sites in Fleks. Its code for creating and configuring an entity is inlined into the game, and ends by telling
 * each family, so that is where hooks report the entities.
 */
public final class FleksHooks implements EngineHooks {
    @Override
    public List<HookSite> sites(DiscoveredWorlds worlds) {
        // This one says so if the release is too old, where loading the others would fail on a missing class.
        EngineReflection.preload(FleksEntityCalls.class);
        EngineReflection.preload(
                FleksAdapter.class,
                FleksEntityEdits.class,
                FleksEntityIndex.class,
                FleksEntityRefs.class,
                FleksFamilies.class,
                FleksHeldEntities.class,
                FleksPool.class,
                FleksPools.class,
                FleksStandInLoader.class,
                FleksTypeNames.class,
                FleksTypeSearch.class);
        BiFunction<Object, ForeignEntityTable, EngineAdapter> adapter =
                (world, entityTable) -> new FleksAdapter((World) world, entityTable, worlds::loadedClasses);
        BiPredicate<Object, Object> guard =
                (system, thrown) -> worlds.guard(((IntervalSystem) system).getWorld(), system, thrown);
        List<HookSite> sites = new ArrayList<>(List.of(
                HookSite.exit(World.class, "update", (world, same) -> worlds.frameEnded(world, adapter)),
                HookSite.exit(World.class, "dispose", (world, same) -> worlds.closed(world)),
                HookSite.guard(World.class, "update", EngineReflection.method(IntervalSystem.class, "onUpdate"), guard),
                HookSite.processing(IntervalSystem.class, "on(Tick|Alpha)Entity[^(]*\\([IL].*"),
                listener(worlds, FleksEntityCalls.FAMILY_ADDED, FleksEntityIndex::added, FleksEntityIndex::added),
                listener(
                        worlds,
                        FleksEntityCalls.FAMILY_CHANGED,
                        FleksEntityIndex::changed,
                        (index, entity) -> index.changed(entity.getId())),
                listener(
                        worlds,
                        FleksEntityCalls.FAMILY_REMOVED,
                        FleksEntityIndex::removed,
                        (index, entity) -> index.removed(entity.getId()))));
        Class<?> oneShot = FleksEntityCalls.fleksClassIfAny("OneShotComponentSystem");
        if (oneShot != null) {
            // It runs outside the list of systems. In a pause it would remove components that no system has seen yet.
            String call = Type.getInternalName(oneShot) + ".onUpdate()V";
            sites.add(new HookSite(World.class, "update", HookSite.Place.AROUND_CALL, call, guard));
        }
        return sites;
    }

    /** The releases that pass a bare id add a hash to the names of the methods. */
    @Override
    public List<HookSite> onDemandSites() {
        return Stream.of(ComponentsHolder.class.getDeclaredMethods())
                .filter(method ->
                        method.getParameterCount() == 1 && method.getName().matches("get(OrNull)?(-.*)?"))
                .map(Method::getName)
                .sorted()
                .map(name -> FleksEntityCalls.BARE_IDS
                        ? HookSite.entryWithInt(ComponentsHolder.class, name, EntityLookups::note)
                        : new HookSite(ComponentsHolder.class, name, HookSite.Place.ENTRY, "", FleksHooks::lookingUp))
                .toList();
    }

    private static boolean lookingUp(Object holder, Object argument) {
        if (argument instanceof Entity entity) {
            EntityLookups.note(holder, entity.getId());
        }
        return true;
    }

    /** A site in a family's method, whose first argument is an id or an object, depending on the release. */
    private static HookSite listener(
            DiscoveredWorlds worlds,
            Method method,
            ObjIntConsumer<FleksEntityIndex> ofId,
            BiConsumer<FleksEntityIndex, Entity> ofObject) {
        if (FleksEntityCalls.BARE_IDS) {
            return HookSite.entryWithInt(Family.class, method.getName(), (family, id) -> {
                try {
                    ForeignWorld world = worlds.find(family);
                    if (world != null) {
                        ofId.accept(((FleksAdapter) world.adapter()).index(), id);
                    }
                } catch (Throwable e) {
                    worlds.report(e);
                }
            });
        }
        return HookSite.entry(Family.class, method.getName(), (family, entity) -> {
            try {
                ForeignWorld world = worlds.find(family);
                if (world != null) {
                    ofObject.accept(((FleksAdapter) world.adapter()).index(), (Entity) entity);
                }
            } catch (Throwable e) {
                worlds.report(e);
            }
        });
    }
}
