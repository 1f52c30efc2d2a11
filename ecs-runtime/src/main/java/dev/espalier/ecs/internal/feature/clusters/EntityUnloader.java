package dev.espalier.ecs.internal.feature.clusters;

import dev.espalier.ecs.error.EcsException;
import dev.espalier.ecs.internal.access.ComponentCarrier.Carried;
import dev.espalier.ecs.internal.access.PoolAccess;
import dev.espalier.ecs.internal.access.WorldAccess;
import dev.espalier.ecs.internal.access.WorldLookup;
import dev.espalier.ecs.internal.core.binding.ClassBinding;
import dev.espalier.ecs.internal.core.binding.ExtraFields;
import dev.espalier.ecs.internal.core.binding.HiddenHandles;
import dev.espalier.ecs.internal.core.binding.SharedObjects;
import dev.espalier.ecs.internal.core.world.LocalWorld;
import dev.espalier.reflect.TypeInfo;
import dev.espalier.reflect.internal.mapping.ObjectDecoder;
import dev.espalier.reflect.internal.values.TypeNames;
import dev.espalier.reflect.schema.Kind;
import dev.espalier.reflect.schema.Schema;
import dev.espalier.reflect.schema.TypeDef;
import dev.espalier.reflect.value.Value;
import dev.espalier.reflect.value.ValueException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * Unloads and loads entities. An unloaded entity stays alive, with its name, its place and its links to clusters and
 * prefabs, so that references, archives and undo need no special case. Each step tells {@code undo} how to roll it
 * back.
 */
public final class EntityUnloader {

    private static final Set<String> STAYING = Set.of(
            TypeNames.IN_CLUSTER,
            TypeNames.ENTITY_UNLOADED,
            TypeNames.ENTITY_EVICTED,
            SharedObjects.NAME,
            TypeNames.PREFAB,
            TypeNames.PREFAB_INSTANCE,
            TypeNames.PREFAB_PART);

    private EntityUnloader() {}

    /** Whether components of this type stay on an unloaded entity. */
    public static boolean stays(TypeDef type) {
        return STAYING.contains(type.name());
    }

    /** Whether the handle is of a live entity that is unloaded. Makes no pool. */
    public static boolean isUnloaded(LocalWorld world, long entity) {
        UnloadedMarkObserver observer = world.extensions().find(UnloadedMarkObserver.class);
        return observer != null
                && world.slots().isAlive(entity)
                && observer.marks().has((int) entity);
    }

    /** Unloads those of these live entities that are loaded, and returns them. */
    public static long[] unload(WorldAccess world, long[] entities, Consumer<Runnable> undo) {
        PoolAccess marks = pool(world, TypeNames.ENTITY_UNLOADED);
        long[] loaded = Arrays.stream(entities)
                .distinct()
                .filter(entity -> !marks.has(entity))
                .toArray();
        for (long entity : loaded) {
            EntityUnloaded mark = new EntityUnloaded();
            take(world, entity, mark, undo);
            marks.putRaw(entity, mark);
            undo.accept(() -> marks.remove(entity));
        }
        return loaded;
    }

    /** Loads those of these live entities that are unloaded, and returns them. Refuses one whose data is in a file. */
    public static long[] load(WorldAccess world, long[] entities, Consumer<Runnable> undo) {
        PoolAccess marks = pool(world, TypeNames.ENTITY_UNLOADED);
        long[] unloaded = Arrays.stream(entities).distinct().filter(marks::has).toArray();
        requireInMemory(world, unloaded);
        for (long entity : unloaded) {
            EntityUnloaded mark = (EntityUnloaded) marks.raw(entity);
            giveBack(world, entity, mark, undo);
            marks.remove(entity);
            undo.accept(() -> marks.putRaw(entity, mark));
        }
        return unloaded;
    }

    /** Refuses if one of these entities has its components only in a file. */
    public static void requireInMemory(WorldAccess world, long[] entities) {
        PoolAccess evicted = pool(world, TypeNames.ENTITY_EVICTED);
        for (long entity : entities) {
            if (evicted.has(entity)) {
                throw new EcsException(
                        EcsException.Reason.ILLEGAL_STATE,
                        WorldLookup.describe(world.tree(), entity)
                                + " was unloaded to a file; the game must bring it back"
                                + " with Clusters.load(cluster, file) first");
            }
        }
    }

    /** Discards the components that an unloaded entity holds. */
    public static void forget(WorldAccess world, long entity, Consumer<Runnable> undo) {
        EntityUnloaded mark =
                (EntityUnloaded) pool(world, TypeNames.ENTITY_UNLOADED).raw(entity);
        List<Carried> before = mark.held;
        mark.held = List.of();
        undo.accept(() -> mark.held = before);
    }

    /** Changes one of the components that an unloaded entity holds; null stands for none. */
    public static void changeHeld(
            WorldAccess world,
            long entity,
            PoolAccess pool,
            Function<@Nullable Object, Object> change,
            Consumer<Runnable> undo) {
        EntityUnloaded mark =
                (EntityUnloaded) pool(world, TypeNames.ENTITY_UNLOADED).raw(entity);
        List<Carried> before = mark.held;
        if (before == null || pool(world, TypeNames.ENTITY_EVICTED).has(entity)) {
            return;
        }
        List<Carried> next = new ArrayList<>(before);
        Carried old =
                next.stream().filter(one -> one.pool().equals(pool)).findFirst().orElse(null);
        next.removeIf(one -> one.pool().equals(pool));
        next.add(new Carried(pool, change.apply(old == null ? null : old.raw()), null));
        mark.held = List.copyOf(next);
        undo.accept(() -> mark.held = before);
    }

    static void take(WorldAccess world, long entity, EntityUnloaded mark, Consumer<Runnable> undo) {
        List<Carried> taken = new ArrayList<>();
        for (PoolAccess pool : world.poolsOf(entity)) {
            if (!stays(pool.type())) {
                Carried one = new Carried(pool, pool.raw(entity), pool.extras(entity));
                pool.remove(entity);
                undo.accept(() -> one.giveTo(entity));
                taken.add(one);
            }
        }
        mark.held = List.copyOf(taken);
    }

    static void giveBack(WorldAccess world, long entity, EntityUnloaded mark, Consumer<Runnable> undo) {
        List<Carried> before = mark.held;
        for (Carried old : mark.carried()) {
            Carried one = current(world, entity, old);
            // A component that the entity was given while it was unloaded is the newer one.
            if (!one.pool().has(entity)) {
                one.giveTo(entity);
                undo.accept(() -> one.pool().remove(entity));
            }
        }
        mark.held = null;
        undo.accept(() -> mark.held = before);
    }

    /**
     * Converts the component for its type's current pool. A pool of values is replaced when its class becomes known.
     */
    public static Carried current(WorldAccess world, long entity, Carried old) {
        if (old.pool().javaType() != null) {
            return old;
        }
        Schema schema = world.schema();
        TypeDef known = schema.find(old.type().name());
        known = known != null ? known : schema.find(old.type().shortName());
        PoolAccess pool = world.pool(known != null ? known : old.type());
        Class<?> javaType = pool.javaType();
        if (javaType == null) {
            return new Carried(pool, old.raw(), old.extras());
        }
        try {
            Kind kind = new Kind.Named(pool.type().name());
            ExtraFields parts = ExtraFields.split(schema, kind, schema.conform(kind, (Value) old.raw(), misfit -> {}));
            TypeInfo<?> type = world.registry().type(javaType);
            Object decoded = ClassBinding.decode(type, parts.known(), new ObjectDecoder(world.sharedObjects()));
            Object raw = HiddenHandles.restore(type, decoded, parts.unknown());
            return new Carried(
                    pool,
                    world.sharedObjects().adopt(entity, pool.type(), null, world.modelOf(pool), raw),
                    parts.unknown().without(HiddenHandles.KEY));
        } catch (ValueException e) {
            throw new EcsException(
                    EcsException.Reason.BAD_VALUE,
                    "the unloaded " + old.type().shortName() + " of " + WorldLookup.describe(world.tree(), entity)
                            + " does not fit its class: " + e.getMessage(),
                    e);
        }
    }

    /** The entities of every cluster in slot order, by its name. */
    public static Map<String, List<Long>> members(WorldAccess world) {
        Map<String, List<Long>> found = new TreeMap<>();
        PoolAccess pool = world.findPool(TypeNames.IN_CLUSTER);
        if (pool != null) {
            pool.entities()
                    .forEach(entity -> found.computeIfAbsent(
                                    pool.read(entity).asStruct().get("name").asText(), name -> new ArrayList<>())
                            .add(entity));
        }
        return found;
    }

    /** The exception for a name that is not the name of any entity's cluster. */
    public static EcsException noSuchCluster(WorldAccess world, String name) {
        return new EcsException(
                EcsException.Reason.NO_SUCH_MEMBER,
                "no entity is in a cluster named " + Value.of(name) + "; the clusters are "
                        + members(world).keySet());
    }

    /** The pool of one of the runtime's own components. */
    public static PoolAccess pool(WorldAccess world, String type) {
        return world.pool(WorldLookup.type(world.schema(), type));
    }

    /** Whether an entity is unloaded, and holds a component of such a type. */
    public static boolean holds(WorldAccess world, long entity, Predicate<TypeDef> type) {
        return world.entities().isAlive(entity)
                && world.poolsOf(entity).stream()
                        .anyMatch(pool -> pool.raw(entity) instanceof EntityUnloaded mark
                                && mark.carried().stream().anyMatch(held -> type.test(held.type())));
    }
}
