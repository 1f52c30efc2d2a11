package dev.espalier.ecs.internal.instance;

import dev.espalier.ecs.error.EcsException;
import dev.espalier.ecs.internal.access.Lookup;
import dev.espalier.ecs.internal.access.Origin;
import dev.espalier.ecs.internal.access.PoolAccess;
import dev.espalier.ecs.internal.access.WorldAccess;
import dev.espalier.ecs.internal.binding.SharedObjects;
import dev.espalier.ecs.internal.cluster.Unloading;
import dev.espalier.ecs.internal.prefab.Dialect;
import dev.espalier.ecs.internal.prefab.Link;
import dev.espalier.reflect.internal.catalog.Backstage;
import dev.espalier.reflect.internal.tree.Handles;
import dev.espalier.reflect.schema.Schema;
import java.net.URI;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Finds a world's instances, for one operation. It caches what they share, so that each is cheap to read. */
public final class Instances {
    final WorldAccess world;
    final WorldParts source;
    final PoolAccess roots;
    final PoolAccess unloaded;
    private final Map<String, Link.Base> bases = new HashMap<>();
    private final Map<String, Dialect> dialects = new HashMap<>();
    private @Nullable Schema schema;

    public Instances(WorldAccess world) {
        this.world = world;
        this.source = new WorldParts(world, Map.of());
        this.roots = Unloading.pool(world, Link.INSTANCE);
        this.unloaded = Unloading.pool(world, Unloading.MARK);
    }

    /** The instance that this entity is the root of. */
    public @Nullable Instance at(long root) {
        Link link = roots.has(root) ? Link.of(roots.read(root), bases) : null;
        return link == null ? null : new Instance(this, root, link, Map.of());
    }

    public List<Instance> all() {
        return Unloading.entities(roots)
                .boxed()
                .flatMap(root -> Stream.ofNullable(at(root)))
                .toList();
    }

    /** The instance whose root is nearest at or above a live entity. */
    public @Nullable Instance around(long entity) {
        for (long at = entity; at != Handles.NONE; at = world.tree().parent(at)) {
            Instance instance = at(at);
            if (instance != null) {
                return instance;
            }
        }
        return null;
    }

    /** As {@link #around}, but refuses if there is none, or if some of it is unloaded. */
    public Instance require(long entity) {
        Instance instance = around(entity);
        if (instance == null || !instance.isLoaded()) {
            throw new EcsException(
                    EcsException.Reason.ILLEGAL_STATE,
                    Lookup.describe(world.tree(), entity)
                            + (instance == null
                                    ? " is not in a prefab instance, so it has no overrides"
                                    : " is in a prefab instance that is unloaded; load its cluster first"));
        }
        return instance;
    }

    /** The file that an entity's paths are relative to; the fallback if it came from none. */
    @Nullable
    URI fileOf(long entity, @Nullable URI fallback) {
        Origin origin = world.entities().origin(entity);
        return (origin != null ? Stream.of(origin.load()) : world.entities().loads().stream())
                .map(Origin.Load::source)
                .filter(Objects::nonNull)
                .findFirst()
                .orElse(fallback);
    }

    @SuppressWarnings("ReferenceEquality") // A schema is replaced on any change.
    Dialect dialect(Link.Base base) {
        // Reading an instance may have added another subclass to the registry.
        if (world.schema() != schema) {
            schema = world.schema();
            dialects.clear();
        }
        return dialects.computeIfAbsent(
                base.text(),
                first -> new Dialect(SharedObjects.declaredIn(world.schema()))
                        .or(base.template().types()));
    }

    /** Gives the world the types of a prefab that it lacks. */
    void declare(Link.Base base) {
        Backstage.learnSubtypes(world.registry(), base.template().types());

        world.declare(new Dialect(world.schema()).lacking(base.template().types()));
        dialects.clear();
    }
}
