package dev.espalier.inspector.levels;

import com.artemis.Aspect;
import com.artemis.EntitySubscription;
import com.artemis.World;
import com.artemis.utils.IntBag;
import dev.espalier.ecs.archive.ArchiveSource;
import dev.espalier.inspector.internal.engines.artemis.ArtemisAdapter;
import dev.espalier.inspector.internal.engines.common.ForeignWorld;
import dev.espalier.inspector.internal.engines.common.LoadedEntityTracker;
import dev.espalier.reflect.Registry;
import java.util.function.Consumer;

/**
 * Loads a scene or a pack into an Artemis-odb world, and gives entity ids. Call it on the world's thread. Subscriptions
 * learn of the entities before the next system runs, as of any others. An archive that is broken, or that holds a
 * component with no class, is refused with an {@link dev.espalier.ecs.error.EcsException}, and leaves no entity behind.
 */
public final class ArtemisLevels {
    private ArtemisLevels() {}

    /** Finds components among the classes that the world has seen, and in these packages. */
    public static LoadedLevel<Integer> load(World world, ArchiveSource source, String... packages) {
        return load(world, source, LoadedLevel.allowing(packages));
    }

    /** Lets {@code setup} configure this load's registry first: packages, assets, codecs and former names. */
    public static LoadedLevel<Integer> load(World world, ArchiveSource source, Consumer<Registry> setup) {
        ForeignWorld view = ForeignWorld.forLoading(entityTable -> new ArtemisAdapter(world, entityTable, true));
        return LoadedLevel.load(world, view, () -> trackerOf(world), source, setup, Integer::valueOf);
    }

    private static LoadedEntityTracker trackerOf(World world) {
        var tracker = new LoadedEntityTracker.ByRemovals();
        world.getAspectSubscriptionManager()
                .get(Aspect.all())
                .addSubscriptionListener(new EntitySubscription.SubscriptionListener() {
                    @Override
                    public void inserted(IntBag entities) {}

                    @Override
                    public void removed(IntBag entities) {
                        for (int i = 0; i < entities.size(); i++) {
                            tracker.removed(world.getEntity(entities.get(i)));
                        }
                    }
                });
        return tracker;
    }
}
