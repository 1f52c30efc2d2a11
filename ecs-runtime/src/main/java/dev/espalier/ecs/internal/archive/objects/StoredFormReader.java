package dev.espalier.ecs.internal.archive.objects;

import dev.espalier.ecs.internal.access.PoolAccess;
import dev.espalier.ecs.internal.access.WorldAccess;
import dev.espalier.ecs.internal.core.binding.ExtraFields;
import dev.espalier.ecs.internal.core.binding.SharedObjectStore;
import dev.espalier.ecs.internal.core.binding.SharedObjects;
import dev.espalier.ecs.internal.feature.prefabs.PrefabLink;
import dev.espalier.reflect.internal.catalog.front.RegistryInternals;
import dev.espalier.reflect.internal.mapping.GraphEncoder;
import dev.espalier.reflect.internal.mapping.ObjectGraph;
import dev.espalier.reflect.internal.mapping.ObjectMatcher;
import dev.espalier.reflect.internal.mapping.StructModel;
import dev.espalier.reflect.internal.mapping.TypeModel;
import dev.espalier.reflect.internal.values.HandleBits;
import dev.espalier.reflect.internal.values.ValueTrees;
import dev.espalier.reflect.value.Value;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Reads some of a game's entities in the form that a file of only those entities would have, so that they can be
 * compared with stored values. What cannot be saved is an opaque marker. Use it on the world's thread.
 */
public final class StoredFormReader {
    private final WorldAccess world;
    private final IdentityHashMap<Object, Root> roots = new IdentityHashMap<>();
    private final IdentityHashMap<Object, SharedObjects.Key> names = new IdentityHashMap<>();
    private final Set<SharedObjects.Key> taken = new HashSet<>();
    private final Map<String, Integer> counts = new HashMap<>();
    private final Map<Long, Map<String, Value>> tables = new HashMap<>();
    private final ObjectGraph graph = new ObjectGraph(roots::containsKey);
    private final GraphEncoder encoder = new GraphEncoder(graph, this::add);
    private final Deque<Value> unscanned = new ArrayDeque<>();
    private long entity;
    private String place = "";

    private record Root(
            long entity, PoolAccess pool, @Nullable TypeModel model, Object raw) {}

    private StoredFormReader(WorldAccess world) {
        this.world = world;
    }

    /**
     * Gives the components by entity and full name, with the tables of shared objects and without the links to prefabs.
     *
     * @param known objects that count as shared, under these names
     */
    public static Map<Long, Map<String, Value>> read(
            WorldAccess world, Collection<Long> entities, Map<SharedObjects.Key, ObjectMatcher.Match> known) {
        return new StoredFormReader(world).all(entities, known);
    }

    private Map<Long, Map<String, Value>> all(
            Collection<Long> entities, Map<SharedObjects.Key, ObjectMatcher.Match> known) {
        boolean game = RegistryInternals.servesGame(world.registry());
        Map<Long, Map<String, Value>> read = new LinkedHashMap<>();
        List<Root> all = new ArrayList<>();
        for (long each : entities) {
            read.put(each, new TreeMap<>());
            (each == HandleBits.NONE ? Stream.<PoolAccess>empty() : world.poolsOf(each).stream())
                    .filter(pool -> !PrefabLink.OWN_TYPES.contains(pool.type().name()))
                    .sorted(Comparator.comparing(pool -> pool.type().name()))
                    .forEach(pool -> all.add(new Root(
                            each, pool, game ? LiveObjectMatcher.modelOf(world, pool) : null, pool.raw(each))));
        }
        all.stream()
                .filter(root -> root.model() instanceof StructModel)
                .forEach(root -> roots.putIfAbsent(root.raw(), root));
        for (Root root : all) {
            if (root.model() != null) {
                graph.addRoot(root.model(), root.raw());
            }
        }
        known.forEach((key, match) -> {
            Root component = roots.get(match.object());
            if (component == null) {
                graph.keepShared(match.object());
            }
            if ((component == null || component.entity() == key.holder())
                    && names.putIfAbsent(match.object(), key) == null) {
                taken.add(key);
            }
        });
        for (Root root : all) {
            Value value = root.model() == null ? root.pool().read(root.entity()) : encode(root, root.model());
            Objects.requireNonNull(read.get(root.entity()))
                    .put(root.pool().type().name(), value);
            if (game && root.pool().javaType() == null) {
                unscanned.add(value);
            }
        }
        addKept();
        tables.forEach((holder, entries) ->
                read.getOrDefault(holder, new HashMap<>()).put(SharedObjects.NAME, SharedObjects.with(null, entries)));
        if (!tables.isEmpty()) {
            world.registry().type(Object.class);
        }
        return read;
    }

    private Value encode(Root root, TypeModel model) {
        entity = root.entity();
        place = root.pool().type().shortName();
        Value value;
        if (model instanceof StructModel struct && model.modelOf(root.raw()).equals(model)) {
            Value.Struct.Builder fields = Value.struct();
            for (int i = 0; i < struct.members().size(); i++) {
                String name = struct.members().get(i).name();
                place = root.pool().type().shortName() + "." + name;
                fields.put(name, encoder.field(struct, i, root.raw()));
            }
            value = fields.build();
        } else {
            value = encoder.root(model, root.raw());
        }
        return ExtraFields.merge(value, root.pool().extras(entity));
    }

    private Value add(Object object, Consumer<Consumer<Value>> value) {
        Root component = roots.get(object);
        SharedObjects.Key known = names.get(object);
        SharedObjects.Key key = known != null
                ? known
                : component != null
                        ? reserve(component.entity(), component.pool().type().shortName())
                        : reserve(entity, place);
        if (component == null) {
            value.accept(entry -> put(key, entry));
        } else {
            put(
                    key,
                    Value.struct()
                            .put(ValueTrees.COMPONENT, component.pool().type().name())
                            .build());
        }
        return key.toValue();
    }

    private SharedObjects.Key reserve(long holder, String name) {
        SharedObjects.Key key = new SharedObjects.Key(holder, name);
        while (!taken.add(key)) {
            key = new SharedObjects.Key(holder, name + "-" + (counts.merge(holder + name, 1, Integer::sum) + 1));
        }
        return key;
    }

    private @Nullable Value put(SharedObjects.Key key, Value entry) {
        return tables.computeIfAbsent(key.holder(), first -> new HashMap<>()).putIfAbsent(key.name(), entry);
    }

    /** Adds the objects that only components without a class lead to. */
    private void addKept() {
        while (!unscanned.isEmpty()) {
            ValueTrees.mapShared(unscanned.remove(), reference -> {
                SharedObjects.Key key = SharedObjects.Key.of(reference);
                SharedObjectStore.Stored kept = world.sharedObjects().find(reference);
                if (key != null && kept != null) {
                    Value entry = Objects.requireNonNullElseGet(kept.alias(), kept::whole);
                    if (put(key, entry) == null) {
                        unscanned.add(entry);
                    }
                }
                return reference;
            });
        }
    }
}
