package dev.espalier.ecs.internal.inspect.rewind;

import dev.espalier.ecs.internal.access.ComponentCarrier;
import dev.espalier.ecs.internal.access.PoolAccess;
import dev.espalier.ecs.internal.access.WorldAccess;
import dev.espalier.ecs.internal.archive.save.SharedObjectTables;
import dev.espalier.ecs.internal.core.binding.HiddenHandles;
import dev.espalier.ecs.internal.core.binding.SharedObjects;
import dev.espalier.ecs.internal.core.world.LocalWorld;
import dev.espalier.ecs.internal.feature.clusters.EntityUnloaded;
import dev.espalier.reflect.TypeInfo;
import dev.espalier.reflect.internal.access.layout.StructLayout;
import dev.espalier.reflect.internal.catalog.front.RegistryInternals;
import dev.espalier.reflect.internal.mapping.GraphEncoder;
import dev.espalier.reflect.internal.mapping.ObjectEncoder;
import dev.espalier.reflect.internal.mapping.ObjectGraph;
import dev.espalier.reflect.internal.mapping.StructModel;
import dev.espalier.reflect.internal.mapping.TypeModel;
import dev.espalier.reflect.internal.mapping.library.LibraryClasses;
import dev.espalier.reflect.internal.values.HandleBits;
import dev.espalier.reflect.value.Value;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Encodes the objects of one tick as stored values, as a save does. Every component is scanned before any is encoded.
 * Another engine's world has no bounds, so its objects are encoded as they are shown.
 */
final class ObjectCapture {
    private final WorldAccess world;
    private final boolean exact;
    private final SharedObjectIds ids;
    private final ColumnObjectIndex vectors;
    private final ColumnObjectIndex components;
    private final UnloadedComponentIndex unloaded;
    private final List<PoolAccess> pools;
    private final boolean hasLoadedNames;
    private final ObjectGraph graph = new ObjectGraph(this::isComponent);
    private final GraphEncoder encoder = GraphEncoder.lenient(graph, this::add);
    private final SharedObjectTables tables = new SharedObjectTables();
    private final IdentityHashMap<Object, SharedObjects.Key> keys = new IdentityHashMap<>();
    private final Map<SharedObjects.Key, Integer> numbers = new HashMap<>();
    private final Map<Class<?>, List<PoolAccess>> poolsByClass = new HashMap<>();
    private final Set<PoolAccess> indexed = new HashSet<>();
    private final Set<Class<?>> sharedVectors = new HashSet<>();
    private final Map<PoolAccess, Boolean> hiding = new HashMap<>();
    private final Set<Long> scannedMarks = new HashSet<>();
    private final Set<Long> reachedMarks = new HashSet<>();
    private final Deque<UnloadedComponentIndex.Entry> unscanned = new ArrayDeque<>();
    private long entity;
    private String place = "";

    /**
     * What is kept from tick to tick.
     *
     * @param vectors the objects of the components that hold nothing but vectors, which are not scanned
     * @param components the components of the classes that also occur inside others
     */
    record Indexes(
            SharedObjectIds ids,
            ColumnObjectIndex vectors,
            ColumnObjectIndex components,
            UnloadedComponentIndex unloaded) {
        Indexes(SharedObjectIds ids) {
            this(ids, new ColumnObjectIndex(), new ColumnObjectIndex(), new UnloadedComponentIndex());
        }
    }

    /** Where an object is a component. */
    private record Place(PoolAccess pool, long owner) {}

    ObjectCapture(WorldAccess world, List<PoolAccess> pools, Indexes indexes) {
        this.world = world;
        exact = world instanceof LocalWorld;
        ids = indexes.ids();
        vectors = indexes.vectors();
        components = indexes.components();
        unloaded = indexes.unloaded();
        this.pools = pools.stream()
                .filter(pool -> pool.javaType() != null && !pool.storage().equals("columns"))
                .toList();
        hasLoadedNames =
                exact && !world.sharedObjects().isEmpty() && pools.stream().anyMatch(pool -> pool.javaType() == null);
        unloaded.update(pools.stream()
                .filter(pool -> pool.javaType() == EntityUnloaded.class)
                .findAny()
                .orElse(null));
    }

    static TypeModel modelOf(TypeInfo<?> type) {
        return RegistryInternals.entryOf(type).model();
    }

    private TypeInfo<?> typeOf(PoolAccess pool) {
        return world.registry().type(Objects.requireNonNull(pool.javaType()));
    }

    boolean isExact() {
        return exact;
    }

    void scan(TypeModel model, Object component) {
        if (exact) {
            graph.addRoot(model, component);
        }
    }

    void scan(PoolAccess pool, Object component) {
        if (pool.javaType() != null && !hidesHandles(pool)) {
            scan(world.modelOf(pool), component);
        }
    }

    void scanUnloaded(long owner, ComponentCarrier mark) {
        if (scannedMarks.add(owner)) {
            mark.carried().forEach(one -> scan(one.pool(), one.raw()));
        }
    }

    /** Whether anything holds a component of this unloaded entity, and so may have changed it. */
    boolean reachesUnloaded(long owner) {
        return !reachedMarks.isEmpty() && reachedMarks.contains(owner);
    }

    /** Used instead of scanning a pool's components, for one of their fields. */
    void noteVectors(Object field, TypeModel model, int[] slots, @Nullable Object[] held) {
        if (exact && !model.type().isRecord()) {
            vectors.update(field, model, slots, held);
        }
    }

    /** Ends the scan. The objects with these numbers count as shared too, whatever holds them now. */
    void finishScan(int[] alsoShared) {
        for (int id : alsoShared) {
            SharedObjectIds.Known known = ids.find(id);
            Object object = known == null ? null : known.get();
            if (known != null && object != null && !isComponent(object)) {
                graph.markShared(known.model, object);
            }
        }
        for (UnloadedComponentIndex.Entry held = unscanned.poll(); held != null; held = unscanned.poll()) {
            scanUnloaded(held.entity(), held.mark());
        }
        vectors.dropIdleColumns();
        Map<Class<?>, TypeModel> models = vectors.models();
        List<Object> found = new ArrayList<>();
        vectors.eachRepeated((vector, model) -> found.add(vector));
        if (!models.isEmpty()) {
            graph.eachReached((object, model) -> {
                if (models.containsKey(object.getClass()) && vectors.contains(object)) {
                    found.add(object);
                }
            });
        }
        models.keySet().stream()
                .flatMap(type -> poolsOf(type).stream())
                .forEach(pool -> Arrays.stream(componentsOf(pool, pool.occupied()))
                        .filter(vectors::contains)
                        .forEach(found::add));
        models.keySet()
                .forEach(type -> unloaded.ofClass(type).keySet().stream()
                        .filter(vectors::contains)
                        .forEach(found::add));
        for (Object vector : found) {
            if (!LibraryClasses.isConstant(vector)) {
                graph.markShared(Objects.requireNonNull(models.get(vector.getClass())), vector);
                sharedVectors.add(vector.getClass());
            }
        }
    }

    /** False if no object of this class that {@link #noteVectors} was given is shared. */
    boolean sharesVectors(Class<?> type) {
        return sharedVectors.contains(type);
    }

    ObjectGraph graph() {
        return graph;
    }

    /** The name that a shared object has at this tick, if anything refers to it. */
    SharedObjects.@Nullable Key keyOf(Object object) {
        return keys.get(object);
    }

    boolean isComponent(Object object) {
        return placeOf(object) != null;
    }

    private @Nullable Place placeOf(Object object) {
        for (PoolAccess pool : poolsOf(object.getClass())) {
            if (indexed.add(pool)) {
                int[] slots = pool.occupied();
                components.update(pool, world.modelOf(pool), slots, componentsOf(pool, slots));
            }
            int slot = components.slotOf(pool, object);
            if (slot >= 0) {
                return new Place(pool, pool.next(slot));
            }
        }
        UnloadedComponentIndex.Entry held = unloaded.ofClass(object.getClass()).get(object);
        if (held == null || !canBeHeld(held.pool(), object.getClass())) {
            return null;
        }
        if (reachedMarks.add(held.entity())) {
            unscanned.add(held);
        }
        return new Place(held.pool(), held.entity());
    }

    /** The pools of which an object of this class could be a component that others refer to. */
    private List<PoolAccess> poolsOf(Class<?> type) {
        return poolsByClass.computeIfAbsent(
                type,
                first -> pools.stream().filter(pool -> canBeHeld(pool, type)).toList());
    }

    private boolean canBeHeld(PoolAccess pool, Class<?> type) {
        return Objects.requireNonNull(pool.javaType()).isAssignableFrom(type)
                && !hidesHandles(pool)
                && modelOf(world.registry().type(type)) instanceof StructModel;
    }

    /** Such a component is recorded by itself, as a save writes it. */
    boolean hidesHandles(PoolAccess pool) {
        return hiding.computeIfAbsent(pool, first -> HiddenHandles.occurIn(typeOf(pool)));
    }

    private static Object[] componentsOf(PoolAccess pool, int[] slots) {
        Object[] all = new Object[slots.length];
        if (!pool.rawAll(slots, 0, slots.length, all)) {
            Arrays.setAll(all, cell -> pool.raw(pool.next(slots[cell])));
        }
        return all;
    }

    /** @param name the component and the field, which names a shared object that is first found here */
    Value field(StructLayout layout, int field, String name, long owner, Object component) {
        entity = owner;
        place = name;
        return exact ? layout.store(field, component, encoder) : layout.encode(field, component);
    }

    Value component(TypeInfo<?> type, long owner, Object component) {
        entity = owner;
        place = type.def().shortName();
        return exact ? encoder.root(modelOf(type), component) : new ObjectEncoder().encode(modelOf(type), component);
    }

    private Value add(Object object, Consumer<Consumer<Value>> value) {
        Place component = placeOf(object);
        SharedObjects.Key key;
        if (component == null) {
            key = reserve(entity, place);
            value.accept(entry -> tables.put(key, entry));
            TypeModel model = graph.modelOf(object);
            numbers.put(key, model == null ? SharedObjectIds.NONE : ids.idOf(object, model));
        } else {
            PoolAccess pool = component.pool();
            long owner = component.owner();
            boolean global = owner == WorldAccess.GLOBALS;
            key = reserve(global ? entity : owner, pool.type().shortName());
            tables.put(key, SharedObjects.aliasOf(pool.type(), global, pool.globalName()));
        }
        keys.put(object, key);
        return key.toValue();
    }

    /** Reserves the names that a classless component got from its file, so that no other object is given them. */
    private SharedObjects.Key reserve(long holder, String name) {
        return tables.reserve(holder, hasLoadedNames ? name + "-live" : name);
    }

    /** Adds the tables of the shared objects, and says whether there are any. */
    boolean addTables(Map<String, SnapshotTable> sheets) {
        components.dropIdleColumns();
        long[] holders = tables.holders();
        if (holders.length > 0) {
            sheets.put(
                    TickSnapshot.SHARED,
                    SnapshotTable.of(
                            Arrays.stream(holders).mapToInt(HandleBits::index).toArray(),
                            Arrays.stream(holders).mapToObj(tables::componentOf).toArray(Value[]::new)));
        }
        if (tables.hasGlobal()) {
            sheets.put(
                    TickSnapshot.SHARED_BY_GLOBALS,
                    SnapshotTable.of(new int[] {0}, new Value[] {tables.componentOf(WorldAccess.GLOBALS)}));
        }
        if (!keys.isEmpty()) {
            Set<SharedObjects.Key> listed =
                    new TickSnapshot(0, sheets).sharedObjects().keySet();
            sheets.put(
                    TickSnapshot.IDENTITIES,
                    SnapshotTable.list(listed.stream()
                            .mapToInt(key -> numbers.getOrDefault(key, SharedObjectIds.NONE))
                            .toArray()));
        }
        return !keys.isEmpty();
    }
}
