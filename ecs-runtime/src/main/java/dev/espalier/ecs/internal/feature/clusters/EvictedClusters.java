package dev.espalier.ecs.internal.feature.clusters;

import dev.espalier.ecs.internal.access.WorldAccess;
import dev.espalier.ecs.internal.core.world.LocalWorld;
import dev.espalier.ecs.internal.core.world.WorldExtensions;
import java.util.HashMap;
import java.util.Map;
import java.util.function.Consumer;

/**
 * Remembers how to reload each cluster that the game has unloaded to a file. The path is the game's own and stays in
 * this process, so that a {@code load} edit can bring the cluster back without a client naming a file.
 */
public final class EvictedClusters implements WorldExtensions.Listener {
    /** Loads one cluster from its file, and tells {@code undo} how to roll that back. */
    @FunctionalInterface
    public interface FileLoader {
        void load(Consumer<Runnable> undo);
    }

    private final Map<String, FileLoader> byCluster = new HashMap<>();

    public static void remember(LocalWorld world, String cluster, FileLoader loader) {
        world.extensions()
                .get(EvictedClusters.class, inside -> new EvictedClusters())
                .byCluster
                .put(cluster, loader);
    }

    /** Loads a cluster from the file that it was last unloaded to, if that is known. */
    public static void load(WorldAccess world, String cluster, Consumer<Runnable> undo) {
        EvictedClusters known =
                world instanceof LocalWorld own ? own.extensions().find(EvictedClusters.class) : null;
        FileLoader loader = known == null ? null : known.byCluster.get(cluster);
        if (loader != null) {
            loader.load(undo);
        }
    }

    @Override
    public void reset() {
        byCluster.clear();
    }
}
