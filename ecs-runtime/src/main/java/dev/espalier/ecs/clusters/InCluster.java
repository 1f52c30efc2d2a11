package dev.espalier.ecs.clusters;

import dev.espalier.ecs.internal.core.world.PoolSetup;
import dev.espalier.reflect.annotation.Tooltip;

/** Names the cluster that an entity is in. It is saved, copied and undone like any other component. */
@Tooltip("This entity is unloaded and loaded with the others of its cluster")
@PoolSetup(ClusterIndex.Attach.class)
public record InCluster(String name) {
    public InCluster {
        name = name == null ? "" : name;
    }
}
