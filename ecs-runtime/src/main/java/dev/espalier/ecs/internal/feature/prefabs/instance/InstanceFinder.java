package dev.espalier.ecs.internal.feature.prefabs.instance;

import dev.espalier.ecs.error.EcsException;
import dev.espalier.ecs.internal.access.EntityOrigin;
import dev.espalier.ecs.internal.access.PoolAccess;
import dev.espalier.ecs.internal.access.WorldAccess;
import dev.espalier.ecs.internal.access.WorldLookup;
import dev.espalier.ecs.internal.core.binding.SharedObjects;
import dev.espalier.ecs.internal.feature.clusters.EntityUnloader;
import dev.espalier.ecs.internal.feature.prefabs.ComponentNormalizer;
import dev.espalier.ecs.internal.feature.prefabs.PrefabLink;
import dev.espalier.reflect.internal.catalog.front.RegistryInternals;
import dev.espalier.reflect.internal.values.HandleBits;
import dev.espalier.reflect.internal.values.TypeNames;
import dev.espalier.reflect.schema.Schema;
import java.net.URI;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Finds a world's instances, for one operation. It caches what they share, so that each is cheap to read. */
public final class InstanceFinder {
    final WorldAccess world;
    final WorldPartSource source;
    final PoolAccess roots;
    final PoolAccess unloaded;
    private final Map<String, PrefabLink.Base> bases = new HashMap<>();
    private final Map<String, ComponentNormalizer> normalizers = new HashMap<>();
    private @Nullable Schema schema;

    public InstanceFinder(WorldAccess world) {
        this.world = world;
        this.source = new WorldPartSource(world, Map.of());
        this.roots = EntityUnloader.pool(world, TypeNames.PREFAB_INSTANCE);
        this.unloaded = EntityUnloader.pool(world, TypeNames.ENTITY_UNLOADED);
    }

    /** The instance that this entity is the root of. */
    public @Nullable LiveInstance at(long root) {
        PrefabLink link = roots.has(root) ? PrefabLink.of(roots.read(root), bases) : null;
        return link == null ? null : new LiveInstance(this, root, link, Map.of());
    }

    public List<LiveInstance> all() {
        return roots.entities()
                .boxed()
                .flatMap(root -> Stream.ofNullable(at(root)))
                .toList();
    }

    /** The instance whose root is nearest at or above a live entity. */
    public @Nullable LiveInstance around(long entity) {
        for (long at = entity; at != HandleBits.NONE; at = world.tree().parent(at)) {
            LiveInstance instance = at(at);
            if (instance != null) {
                return instance;
            }
        }
        return null;
    }

    /** As {@link #around}, but refuses if there is none, or if some of it is unloaded. */
    public LiveInstance require(long entity) {
        LiveInstance instance = around(entity);
        if (instance == null || !instance.isLoaded()) {
            throw new EcsException(
                    EcsException.Reason.ILLEGAL_STATE,
                    WorldLookup.describe(world.tree(), entity)
                            + (instance == null
                                    ? " is not in a prefab instance, so it has no overrides"
                                    : " is in a prefab instance that is unloaded; load its cluster first"));
        }
        return instance;
    }

    /** The file that an entity's paths are relative to; the fallback if it came from none. */
    public @Nullable URI fileOf(long entity, @Nullable URI fallback) {
        EntityOrigin origin = world.entities().origin(entity);
        URI file = origin != null
                ? origin.load().source()
                : EntityOrigin.firstSource(world.entities().loads());
        return file != null ? file : fallback;
    }

    @SuppressWarnings("ReferenceEquality") // A schema is replaced on any change.
    ComponentNormalizer normalizer(PrefabLink.Base base) {
        // Reading an instance may have added another subclass to the registry.
        if (world.schema() != schema) {
            schema = world.schema();
            normalizers.clear();
        }
        return normalizers.computeIfAbsent(
                base.text(),
                first -> new ComponentNormalizer(SharedObjects.declaredIn(world.schema()))
                        .or(base.template().types()));
    }

    /** Gives the world the types of a prefab that it lacks. */
    public void declare(PrefabLink.Base base) {
        RegistryInternals.learnSubtypes(world.registry(), base.template().types());

        world.declare(
                new ComponentNormalizer(world.schema()).lacking(base.template().types()));
        normalizers.clear();
    }
}
