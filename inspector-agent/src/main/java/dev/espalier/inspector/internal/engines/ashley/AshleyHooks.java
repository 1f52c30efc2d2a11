package dev.espalier.inspector.internal.engines.ashley;

import com.badlogic.ashley.core.Component;
import com.badlogic.ashley.core.ComponentType;
import com.badlogic.ashley.core.Engine;
import com.badlogic.ashley.core.Entity;
import com.badlogic.ashley.core.EntitySystem;
import dev.espalier.inspector.internal.agent.hooks.DiscoveredWorlds;
import dev.espalier.inspector.internal.agent.hooks.EngineHooks;
import dev.espalier.inspector.internal.agent.hooks.HookSite;
import dev.espalier.inspector.internal.engines.common.EngineAdapter;
import dev.espalier.inspector.internal.engines.common.EngineReflection;
import dev.espalier.inspector.internal.engines.common.EntityLookups;
import dev.espalier.inspector.internal.engines.common.ForeignEntityTable;
import dev.espalier.inspector.internal.engines.common.ForeignWorld;
import java.util.List;
import java.util.function.BiConsumer;
import java.util.function.BiFunction;
import java.util.function.Predicate;
import org.objectweb.asm.Type;

/**
 * The hook sites in Ashley. An entity listener would need a family, which slows every removal and can never be
 * removed from the engine, so hooks report the entities too.
 */
public final class AshleyHooks implements EngineHooks {
    @Override
    public List<HookSite> sites(DiscoveredWorlds worlds) {
        EngineReflection.preload(
                AshleyAdapter.class, AshleyEntityIndex.class, AshleyPoolBypass.class, AshleyOperationQueues.class);
        BiFunction<Object, ForeignEntityTable, EngineAdapter> adapter =
                (engine, entityTable) -> new AshleyAdapter((Engine) engine, entityTable);
        Predicate<Object> wantsToRun = system -> ((EntitySystem) system).checkProcessing();
        return List.of(
                HookSite.exit(Engine.class, "update", (engine, same) -> worlds.frameEnded(engine, adapter)),
                // Listeners run between the systems.
                HookSite.catching(Engine.class, "update", (engine, thrown) -> endsFrame(worlds, engine, thrown)),
                HookSite.processing(EntitySystem.class, "process\\w*\\(" + Type.getDescriptor(Entity.class) + ".*"),
                HookSite.insteadOf(
                        Engine.class,
                        "update",
                        "checkProcessing",
                        (engine, system) -> worlds.admits(engine, system, wantsToRun)),
                HookSite.guard(
                        Engine.class,
                        "update",
                        EngineReflection.method(EntitySystem.class, "update", float.class),
                        (system, thrown) -> worlds.guard(((EntitySystem) system).getEngine(), system, thrown)),
                HookSite.entry(Entity.class, "addInternal", (entity, component) -> {
                    if (component != null) {
                        worlds.changing(entity, 0, component.getClass());
                    }
                }),
                HookSite.entry(
                        Entity.class, "removeInternal", (entity, type) -> worlds.changing(entity, 0, (Class<?>) type)),
                HookSite.entry(Engine.class, "addEntityInternal", telling(worlds, AshleyEntityIndex::added)),
                HookSite.entry(Engine.class, "removeEntityInternal", telling(worlds, AshleyEntityIndex::removed)),
                HookSite.entry(
                        AshleyAdapter.FAMILIES.type(),
                        "updateFamilyMembership",
                        telling(worlds, AshleyEntityIndex::changed)));
    }

    @Override
    public List<HookSite> onDemandSites() {
        String lookUp = "getComponent"
                + Type.getMethodDescriptor(Type.getType(Component.class), Type.getType(ComponentType.class));
        return List.of(new HookSite(Entity.class, lookUp, HookSite.Place.ENTRY, "", (entity, type) -> {
            EntityLookups.note(entity, 0);
            return true;
        }));
    }

    private static boolean endsFrame(DiscoveredWorlds worlds, Object engine, Throwable thrown) {
        ForeignWorld world = worlds.absorbs(engine, null, thrown) ? worlds.find(engine) : null;
        if (world != null) {
            // The first 1.7 releases have no finally block for this.
            var unused = world.adapter().setUpdating(false);
        }
        return world != null;
    }

    private static BiConsumer<Object, Object> telling(
            DiscoveredWorlds worlds, BiConsumer<AshleyEntityIndex, Entity> listener) {
        return (part, entity) -> {
            try {
                ForeignWorld world = worlds.find(part);
                if (world != null) {
                    listener.accept(((AshleyAdapter) world.adapter()).index(), (Entity) entity);
                } else if (part instanceof Engine) {
                    worlds.met(part.getClass());
                }
            } catch (Throwable e) {
                worlds.report(e);
            }
        };
    }
}
