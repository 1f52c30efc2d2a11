package dev.espalier.ecs.internal.archive.save;

import dev.espalier.ecs.internal.access.ComponentCarrier;
import dev.espalier.ecs.internal.access.PoolAccess;
import dev.espalier.ecs.internal.access.WorldAccess;
import dev.espalier.ecs.internal.archive.model.HandleIndex;
import dev.espalier.ecs.internal.archive.objects.LiveObjectMatcher;
import dev.espalier.ecs.internal.core.binding.ExtraFields;
import dev.espalier.ecs.internal.core.binding.HiddenHandles;
import dev.espalier.ecs.internal.core.binding.SharedObjects;
import dev.espalier.reflect.internal.access.layout.StructLayout;
import dev.espalier.reflect.internal.mapping.GraphEncoder;
import dev.espalier.reflect.internal.mapping.ObjectGraph;
import dev.espalier.reflect.internal.mapping.StructModel;
import dev.espalier.reflect.internal.mapping.TypeModel;
import dev.espalier.reflect.schema.TypeDef;
import dev.espalier.reflect.value.Value;
import java.util.Arrays;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Encodes the components of one save as stored values, on the world's thread. An object that is reached more than once
 * is named in each place, and its value goes into the {@link SharedObjects} of the first entity that refers to it.
 */
final class ComponentEncoder {
    private final WorldAccess world;
    private final List<PoolAccess> pools;
    private final List<PoolAccess> globals;
    private final long[] handles;
    private final List<Map.Entry<Long, ComponentCarrier.Carried>> carried;
    private final boolean whole;
    private final ObjectGraph graph = new ObjectGraph(object -> placeOf(object) != null);
    private final GraphEncoder encoder = GraphEncoder.forArchive(graph, this::add);
    private final UnsavableFields unsavable;
    private final SharedObjectTables tables = new SharedObjectTables();
    private final RetainedSharedObjects kept;

    /** The names that the shared objects of instances have in their prefabs. */
    private final IdentityHashMap<Object, SharedObjects.Key> inherited = new IdentityHashMap<>();

    private final Map<Class<?>, List<PoolAccess>> poolsByClass = new HashMap<>();
    private final Map<PoolAccess, IdentityHashMap<Object, Long>> owners = new HashMap<>();
    private final Map<Class<?>, Boolean> hiding = new HashMap<>();
    private final Map<PoolAccess, Boolean> sharing = new HashMap<>();
    private @Nullable HandleIndex index;
    private long entity;
    private String place = "";

    /** A component that some other object holds. */
    private record Place(PoolAccess pool, long owner) {}

    /**
     * @param saved the pools that are saved, and {@code globals} the globals
     * @param handles the entities that are saved
     * @param carried the components of unloaded entities, each with its entity
     */
    ComponentEncoder(
            WorldAccess world,
            List<PoolAccess> saved,
            List<PoolAccess> globals,
            long[] handles,
            boolean whole,
            List<Map.Entry<Long, ComponentCarrier.Carried>> carried) {
        this.carried = carried;
        this.world = world;
        this.pools = Stream.concat(saved.stream(), globals.stream()).toList();
        this.globals = globals;
        this.handles = handles;
        this.whole = whole;
        this.unsavable = new UnsavableFields(world);
        this.kept = new RetainedSharedObjects(world, graph, tables, this::isSaved);
        for (PoolAccess pool : pools) {
            if (pool.javaType() == null
                    ? kept.isNeeded()
                    : canShare(pool) || (!hidesHandles(pool) && globals.contains(pool))) {
                TypeModel model = pool.javaType() == null ? null : world.modelOf(pool);
                members(pool).forEach(member -> scan(model, pool.raw(member)));
            }
        }
        LiveObjectMatcher.inInstances(world, saved, this::isSaved).forEach((key, match) -> {
            if (placeOf(match.object()) == null && inherited.putIfAbsent(match.object(), key) == null) {
                graph.keepShared(match.object());
            }
        });
        carried.stream()
                .map(Map.Entry::getValue)
                .forEach(held -> scan(held.pool().javaType() == null ? null : world.modelOf(held.pool()), held.raw()));
    }

    private void scan(@Nullable TypeModel model, Object raw) {
        if (model == null) {
            kept.scan((Value) raw);
        } else {
            graph.addRoot(model, raw);
        }
    }

    /**
     * Walks a pool of a flat class, which is normally skipped, because some of its components turn out to be of a
     * subclass.
     */
    void addSubclasses(PoolAccess pool) {
        if (pool.javaType() != null && !canShare(pool) && !hidesHandles(pool)) {
            TypeModel model = world.modelOf(pool);
            members(pool).forEach(member -> graph.addRoot(model, pool.raw(member)));
        }
    }

    /** False for a flat class, whose components are never walked. */
    boolean canShare(PoolAccess pool) {
        return sharing.computeIfAbsent(pool, first -> ObjectGraph.canShare(world.modelOf(pool)) && !hidesHandles(pool));
    }

    /** Whether the pool's class hides handles from reflection. Its components are saved individually. */
    boolean hidesHandles(PoolAccess pool) {
        Class<?> javaType = pool.javaType();
        return javaType != null
                && hiding.computeIfAbsent(
                        javaType, type -> HiddenHandles.occurIn(world.registry().type(type)));
    }

    private LongStream members(PoolAccess pool) {
        if (globals.contains(pool)) {
            return LongStream.of(WorldAccess.GLOBALS);
        }
        return whole
                ? Arrays.stream(pool.occupied()).mapToLong(pool::next)
                : Arrays.stream(handles).filter(pool::has);
    }

    private HandleIndex index() {
        index = index != null ? index : new HandleIndex(handles);
        return index;
    }

    private boolean isSaved(long holder) {
        return holder == WorldAccess.GLOBALS ? whole : index().link(holder) != 0;
    }

    /**
     * The cells of a pool in the order of the file's entities, so that a scene gives an object the same holder and name
     * whatever slots its entities have.
     */
    int[] inFileOrder(int[] slots) {
        if (!graph.hasShared()) {
            return IntStream.range(0, slots.length).toArray();
        }
        int[] rows = index().rowsAt(slots);
        return IntStream.range(0, slots.length)
                .mapToLong(cell -> (long) rows[cell] << 32 | cell)
                .sorted()
                .mapToInt(both -> (int) both)
                .toArray();
    }

    /**
     * Where an object is saved as a component, if it is. Only the pools of classes that occur inside others are
     * searched.
     */
    private @Nullable Place placeOf(Object object) {
        List<PoolAccess> candidates = poolsByClass.get(object.getClass());
        if (candidates == null) {
            candidates = pools.stream()
                    .filter(pool -> pool.javaType() != null && pool.javaType().isInstance(object))
                    .filter(pool -> world.modelOf(pool).modelOf(object) instanceof StructModel && !hidesHandles(pool))
                    .toList();
            poolsByClass.put(object.getClass(), candidates);
        }
        for (int i = 0; i < candidates.size(); i++) {
            Long owner =
                    owners.computeIfAbsent(candidates.get(i), this::ownersIn).get(object);
            if (owner != null) {
                return new Place(candidates.get(i), owner);
            }
        }
        return null;
    }

    private IdentityHashMap<Object, Long> ownersIn(PoolAccess pool) {
        IdentityHashMap<Object, Long> found = new IdentityHashMap<>();
        members(pool).forEach(member -> found.putIfAbsent(pool.raw(member), member));
        carried.stream()
                .filter(held -> held.getValue().pool().equals(pool))
                .forEach(held -> found.putIfAbsent(held.getValue().raw(), held.getKey()));
        return found;
    }

    private Value add(Object object, Consumer<Consumer<Value>> value) {
        Place component = placeOf(object);
        if (component == null) {
            SharedObjects.Key known = inherited.get(object);
            SharedObjects.Key key = known != null && tables.claim(known) ? known : tables.reserve(entity, place);
            value.accept(entry -> {
                tables.put(key, entry);
                unsavable.check(key.holder(), place + "...", entry, encoder);
            });
            return key.toValue();
        }
        TypeDef type = component.pool().type();
        boolean global = component.owner() == WorldAccess.GLOBALS;
        // A graft leaves the globals out, so an entity never refers to their table.
        SharedObjects.Key key = tables.reserve(global ? entity : component.owner(), type.shortName());
        tables.put(key, SharedObjects.aliasOf(type, global, component.pool().globalName()));
        return key.toValue();
    }

    /** A whole component, with the fields that a file gave it and its class lacks. */
    Value component(PoolAccess pool, long owner, Object raw, Value.@Nullable Struct extras) {
        entity = owner;
        place = pool.type().shortName();
        Class<?> javaType = pool.javaType();
        Value value;
        if (javaType == null) {
            value = kept.isNeeded() ? kept.rewrite((Value) raw, owner, encoder) : (Value) raw;
        } else if (hidesHandles(pool)) {
            value = HiddenHandles.expose(world.registry().type(javaType), raw);
            unsavable.check(owner, place, value);
        } else {
            value = encoder.root(world.modelOf(pool), raw);
            if (encoder.hasHoles() || owner == WorldAccess.GLOBALS) {
                // The global of pending events has values that were made elsewhere.
                unsavable.check(owner, place, value);
            }
        }
        return ExtraFields.merge(value, extras);
    }

    /** @param name the component and the field, such as {@code Bag.items} */
    Value field(StructLayout layout, int field, String name, long owner, Object raw) {
        entity = owner;
        place = name;
        Value value = layout.store(field, raw, encoder);
        unsavable.check(owner, name, value, encoder);
        return value;
    }

    /**
     * Returns the pool and the global of the shared objects, where there are any. Refuses the save if it would drop
     * something.
     */
    List<PoolCopy> finish() {
        unsavable.refuse();
        return tables.toPools();
    }

    List<String> warnings() {
        return kept.warnings();
    }
}
