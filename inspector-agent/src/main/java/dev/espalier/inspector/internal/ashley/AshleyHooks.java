package dev.espalier.inspector.internal.ashley;

import com.badlogic.ashley.core.Engine;
import com.badlogic.ashley.core.Entity;
import com.badlogic.ashley.core.EntitySystem;
import dev.espalier.inspector.internal.foreign.Adapter;
import dev.espalier.inspector.internal.foreign.ForeignWorld;
import dev.espalier.inspector.internal.foreign.Members;
import dev.espalier.inspector.internal.foreign.Roster;
import dev.espalier.inspector.internal.hooks.EngineHooks;
import dev.espalier.inspector.internal.hooks.Sightings;
import dev.espalier.inspector.internal.hooks.Site;
import java.util.List;
import java.util.function.BiConsumer;
import java.util.function.BiFunction;
import java.util.function.Predicate;

/**
 * The hook sites in Ashley. An entity listener would need a family, which slows every removal and can never be
 * removed from the engine, so hooks report the entities too.
 */
public final class AshleyHooks implements EngineHooks {
    @Override
    public List<Site> sites(Sightings worlds) {
        Members.preload(AshleyAdapter.class, EntityIndex.class, EnginePools.class);
        BiFunction<Object, Roster, Adapter> adapter = (engine, roster) -> new AshleyAdapter((Engine) engine, roster);
        Predicate<Object> willing = system -> ((EntitySystem) system).checkProcessing();
        return List.of(
                Site.exit(Engine.class, "update", (engine, same) -> worlds.frameEnded(engine, adapter)),
                Site.insteadOf(
                        Engine.class,
                        "update",
                        "checkProcessing",
                        (engine, system) -> worlds.admits(engine, system, willing)),
                Site.guard(
                        Engine.class,
                        "update",
                        Members.method(EntitySystem.class, "update", float.class),
                        (system, thrown) -> worlds.guard(((EntitySystem) system).getEngine(), system, thrown)),
                Site.entry(Engine.class, "addEntityInternal", telling(worlds, EntityIndex::added)),
                Site.entry(Engine.class, "removeEntityInternal", telling(worlds, EntityIndex::removed)),
                Site.entry(
                        AshleyAdapter.FAMILIES.type(),
                        "updateFamilyMembership",
                        telling(worlds, EntityIndex::changed)));
    }

    private static BiConsumer<Object, Object> telling(Sightings worlds, BiConsumer<EntityIndex, Entity> news) {
        return (part, entity) -> {
            try {
                ForeignWorld world = worlds.find(part);
                if (world != null) {
                    news.accept(((AshleyAdapter) world.adapter()).index(), (Entity) entity);
                } else if (part instanceof Engine) {
                    worlds.met(part.getClass());
                }
            } catch (Throwable e) {
                worlds.report(e);
            }
        };
    }
}
