package dev.espalier.inspector.levels;

import com.badlogic.ashley.core.Engine;
import com.badlogic.ashley.core.Entity;
import com.badlogic.ashley.core.EntityListener;
import dev.espalier.ecs.archive.ArchiveSource;
import dev.espalier.inspector.internal.engines.ashley.AshleyAdapter;
import dev.espalier.inspector.internal.engines.common.ForeignWorld;
import dev.espalier.inspector.internal.engines.common.LoadedEntityTracker;
import dev.espalier.reflect.Registry;
import java.util.function.Consumer;

/**
 * Loads a scene or a pack into an Ashley {@code Engine} or {@code PooledEngine}. Call it on the engine's thread. Each
 * entity is added with all its components and references in place. An archive that is broken, or that holds a component
 * with no class, is refused with an {@link dev.espalier.ecs.error.EcsException} before anything is added.
 */
public final class AshleyLevels {
    private AshleyLevels() {}

    /** Finds components among the classes that Ashley has seen, and in these packages. */
    public static LoadedLevel<Entity> load(Engine engine, ArchiveSource source, String... packages) {
        return load(engine, source, LoadedLevel.allowing(packages));
    }

    /** Lets {@code setup} configure this load's registry first: packages, assets, codecs and former names. */
    public static LoadedLevel<Entity> load(Engine engine, ArchiveSource source, Consumer<Registry> setup) {
        ForeignWorld world = ForeignWorld.forLoading(entityTable -> new AshleyAdapter(engine, entityTable));
        return LoadedLevel.load(engine, world, () -> trackerOf(engine), source, setup, slot ->
                (Entity) world.adapter().entityAt(slot));
    }

    private static LoadedEntityTracker trackerOf(Engine engine) {
        var tracker = new LoadedEntityTracker.ByRemovals();
        engine.addEntityListener(new EntityListener() {
            @Override
            public void entityAdded(Entity entity) {}

            @Override
            public void entityRemoved(Entity entity) {
                tracker.removed(entity);
            }
        });
        return tracker;
    }
}
