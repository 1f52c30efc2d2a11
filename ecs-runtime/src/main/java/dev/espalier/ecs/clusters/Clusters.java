package dev.espalier.ecs.clusters;

import dev.espalier.ecs.Entity;
import dev.espalier.ecs.Filter;
import dev.espalier.ecs.World;
import dev.espalier.ecs.internal.access.WorldLookup;
import dev.espalier.ecs.internal.core.scan.SlotCondition;
import dev.espalier.ecs.internal.core.world.LocalWorld;
import dev.espalier.ecs.internal.core.world.front.WorldInternals;
import dev.espalier.ecs.internal.feature.clusters.EntityUnloaded;
import dev.espalier.ecs.internal.feature.clusters.EntityUnloader;
import dev.espalier.ecs.internal.feature.clusters.EvictedClusters;
import dev.espalier.reflect.annotation.Opaque;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Collection;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Streams parts of a world out and in. A cluster is the entities that have an {@link InCluster} of one name.
 *
 * <p>An unloaded entity is still alive, and keeps its handle, its name and its place, so references to it stay right.
 * It has none of the game's components, and views skip it. Each call here is all or nothing.
 */
@Opaque
public final class Clusters {
    private final World world;
    private final LocalWorld inside;

    private Clusters(World world) {
        this.world = world;
        this.inside = WorldInternals.inside(world);
    }

    public static Clusters of(World world) {
        return new Clusters(world);
    }

    /** Matches the entities that are in one of these clusters. */
    public static Filter in(String... clusters) {
        List<String> names = List.of(clusters);
        return WorldInternals.filter((world, reads) -> {
            ClusterIndex index = ClusterIndex.of(world);
            reads.accept(index.members);
            return new SlotCondition.Group(
                    false, names.stream().map(index::condition).toList());
        });
    }

    /** Creates an entity in a cluster. It starts loaded, whatever the others there are. */
    public Entity create(String cluster, Object... components) {
        Object[] all = Arrays.copyOf(components, components.length + 1, Object[].class);
        all[components.length] = new InCluster(cluster);
        return world.create(all);
    }

    /** Moves an entity and all that is below it now to a cluster, or with null out of any. */
    public void assign(Entity entity, @Nullable String cluster) {
        inside.slots().require(entity.bits());
        ClusterIndex.of(inside).members.requireUnread();
        InCluster member = cluster == null ? null : new InCluster(cluster);
        inside.signals().together(() -> {
            for (long each : WorldLookup.subtrees(inside.tree(), entity.bits())) {
                if (member == null) {
                    world.remove(Entity.of(each), InCluster.class);
                } else {
                    world.put(Entity.of(each), member);
                }
            }
        });
    }

    /** The clusters that have entities, sorted. */
    public List<String> names() {
        return ClusterIndex.of(inside).names();
    }

    /** A cluster's entities, loaded or not; none for an unknown name. */
    public List<Entity> entities(String cluster) {
        return Arrays.stream(handles(cluster)).mapToObj(Entity::of).toList();
    }

    /** Whether none of the cluster's entities is unloaded. */
    public boolean isLoaded(String cluster) {
        return Arrays.stream(handles(cluster)).noneMatch(entity -> EntityUnloader.isUnloaded(inside, entity));
    }

    public HandleState state(Entity entity) {
        if (!world.isAlive(entity)) {
            return HandleState.STALE;
        }
        return world.has(entity, EntityUnloaded.class) ? HandleState.NOT_LOADED : HandleState.ACTIVE;
    }

    /**
     * Sets the components of a cluster's entities aside in memory, and says how many entities were loaded. A save of
     * the world still has them.
     */
    public int unload(String cluster) {
        long[] members = members(cluster);
        return inside.transact(undo -> EntityUnloader.unload(inside, members, undo)).length;
    }

    /** Gives a cluster's entities back the same objects that were set aside, and says how many were unloaded. */
    public int load(String cluster) {
        return load(members(cluster));
    }

    /** As {@link #load(String)}, for those of any entities that are unloaded, such as a batch's. */
    public int load(Collection<Entity> entities) {
        return load(entities.stream().mapToLong(Entity::bits).toArray());
    }

    private int load(long[] entities) {
        return inside.transact(undo -> EntityUnloader.load(inside, entities, undo)).length;
    }

    /** Writes a cluster as a pack, with its references to other entities. Returns warnings about what was not saved. */
    public List<String> save(String cluster, Path file) {
        return new ClusterFiles(inside, members(cluster)).save(file);
    }

    /**
     * Saves a cluster, unloads it and frees its components, so that only {@link #load(String, Path)} or the inspector
     * can bring them back. Returns warnings about what was not saved.
     */
    public List<String> unload(String cluster, Path file) {
        ClusterFiles files = new ClusterFiles(inside, members(cluster));
        return inside.transact(undo -> {
            EntityUnloader.unload(inside, files.members(), undo);
            List<String> warnings = files.save(file);
            files.evict(undo);
            Path absolute = file.toAbsolutePath();
            EvictedClusters.remember(
                    inside, cluster, back -> new ClusterFiles(inside, handles(cluster)).loadEvicted(absolute, back));
            return warnings;
        });
    }

    /**
     * Loads a cluster, and gives each of its unloaded entities the components that it was saved with. An entity that
     * was destroyed since stays so. Returns the warnings.
     */
    public List<String> load(String cluster, Path file) {
        ClusterFiles files = new ClusterFiles(inside, members(cluster));
        return inside.transact(undo -> files.load(file, undo));
    }

    private long[] handles(String cluster) {
        return ClusterIndex.of(inside)
                .slots(cluster)
                .mapToLong(inside.slots()::handle)
                .toArray();
    }

    private long[] members(String cluster) {
        long[] members = handles(cluster);
        if (members.length == 0) {
            throw inside.signals().violation(EntityUnloader.noSuchCluster(inside, cluster));
        }
        return members;
    }
}
