package dev.espalier.ecs.internal.archive.save;

import dev.espalier.ecs.error.EcsException;
import dev.espalier.ecs.internal.access.PoolAccess;
import dev.espalier.ecs.internal.access.WorldAccess;
import dev.espalier.ecs.internal.core.binding.SharedObjectStore;
import dev.espalier.ecs.internal.core.binding.SharedObjects;
import dev.espalier.ecs.internal.core.world.LocalWorld;
import dev.espalier.ecs.internal.feature.clusters.EntityUnloader;
import dev.espalier.reflect.internal.mapping.GraphEncoder;
import dev.espalier.reflect.internal.mapping.ObjectGraph;
import dev.espalier.reflect.internal.values.ValueTrees;
import dev.espalier.reflect.value.Value;
import dev.espalier.reflect.value.ValueException;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.LongPredicate;
import org.jspecify.annotations.Nullable;

/**
 * Saves the shared objects that components without a class refer to. Each keeps its holder and its name if the
 * holder is saved, and otherwise moves to the first entity that refers to it. One that nothing refers to is dropped.
 */
final class RetainedSharedObjects {
    private final WorldAccess world;
    private final SharedObjectStore store;
    private final @Nullable PoolAccess pool;
    private final @Nullable PoolAccess global;
    private final ObjectGraph graph;
    private final SharedObjectTables tables;
    private final LongPredicate isSaved;
    private final Map<SharedObjects.Key, Found> found = new HashMap<>();
    private final Deque<Runnable> waiting = new ArrayDeque<>();
    private final Set<String> warnings = new LinkedHashSet<>();

    /** An object that is referred to: its value, or else the object that a class has been given. */
    private static final class Found {
        @Nullable
        Value value;

        SharedObjectStore.@Nullable Stored built;
        SharedObjects.@Nullable Key key;
        boolean written;
    }

    RetainedSharedObjects(WorldAccess world, ObjectGraph graph, SharedObjectTables tables, LongPredicate isSaved) {
        this.world = world;
        this.store = world.sharedObjects();
        this.pool = tableAmong(world.pools());
        this.global = world instanceof LocalWorld ? tableAmong(world.globals()) : null;
        this.graph = graph;
        this.tables = tables;
        this.isSaved = isSaved;
    }

    private static @Nullable PoolAccess tableAmong(List<PoolAccess> pools) {
        return pools.stream()
                .filter(each -> each.javaType() == null && SharedObjects.is(each.type()))
                .findAny()
                .orElse(null);
    }

    boolean isNeeded() {
        return !store.isEmpty() || pool != null || global != null;
    }

    /** Finds every object that a component leads to, before anything is given a name. */
    void scan(Value component) {
        if (isNeeded()) {
            waiting.add(() -> ValueTrees.mapShared(component, this::visit));
            drain();
        }
    }

    private void drain() {
        while (!waiting.isEmpty()) {
            waiting.remove().run();
        }
    }

    private Value visit(Value.Struct reference) {
        SharedObjects.Key key = SharedObjects.Key.of(reference);
        if (key != null && !found.containsKey(key)) {
            Found object = find(key);
            found.put(key, object);
            Value value = object.value;
            if (object.built != null) {
                graph.addShared(object.built.model(), Objects.requireNonNull(object.built.object()));
            } else if (value != null) {
                object.key = isSaved.test(key.holder()) && tables.claim(key) ? key : null;
                waiting.add(() -> ValueTrees.mapShared(value, this::visit));
            }
        }
        return reference;
    }

    private Found find(SharedObjects.Key key) {
        SharedObjectStore.Stored stored = store.get(key);
        PoolAccess table =
                key.holder() == WorldAccess.GLOBALS ? global : world.entities().isAlive(key.holder()) ? pool : null;
        Value entry = table != null && table.has(key.holder())
                ? SharedObjects.entriesOf((Value) table.raw(key.holder())).get(key.name())
                : null;
        Value alias =
                entry != null ? (SharedObjects.isAlias(entry) ? entry : null) : stored == null ? null : stored.alias();
        Found object = new Found();
        object.value = alias == null ? null : component(key.holder(), alias);
        if (object.value == null && stored != null && stored.object() != null) {
            object.built = stored;
        } else if (object.value == null) {
            object.value = entry != null && alias == null ? entry : stored == null ? null : lastValueOf(stored);
        }
        return object;
    }

    /** Returns null for a component that its file named and did not have. */
    private static @Nullable Value lastValueOf(SharedObjectStore.Stored stored) {
        try {
            return stored.whole();
        } catch (ValueException e) {
            if (stored.alias() == null) {
                throw new EcsException(
                        EcsException.Reason.BAD_VALUE,
                        "cannot save a shared object that was loaded: " + e.getMessage(),
                        e);
            }
            return null;
        }
    }

    /** The entry itself while its component is saved too, or else that component's value. Null if it is gone. */
    private @Nullable Value component(long holder, Value alias) {
        boolean ofGlobals = alias.asStruct().has(SharedObjects.GLOBAL);
        long owner = ofGlobals ? WorldAccess.GLOBALS : holder;
        for (PoolAccess each :
                ofGlobals || world.entities().isAlive(owner) ? world.poolsOf(owner) : List.<PoolAccess>of()) {
            if (SharedObjects.isAliasOf(alias, each.type(), ofGlobals, each.globalName())) {
                return isSaved.test(owner)
                        ? alias.asStruct()
                                .with(ValueTrees.COMPONENT, Value.of(each.type().name()))
                        : Value.struct()
                                .put(ValueTrees.TYPE, each.type().name())
                                .putAll(each.read(owner).asStruct())
                                .build();
            }
        }
        if (!ofGlobals
                && isSaved.test(owner)
                && EntityUnloader.holds(world, owner, type -> SharedObjects.isAliasOf(alias, type, false, null))) {
            return alias;
        }
        return null;
    }

    /** A component that {@link #scan} has seen, with the names that its shared objects have in this save. */
    Value rewrite(Value component, long owner, GraphEncoder encoder) {
        Value value = ValueTrees.mapShared(component, reference -> rename(reference, owner, encoder));
        drain();
        return value;
    }

    private Value rename(Value.Struct reference, long owner, GraphEncoder encoder) {
        SharedObjects.Key old = SharedObjects.Key.of(reference);
        Found object = old == null ? null : found.get(old);
        if (object != null && object.built != null) {
            return with(reference, encoder.shared(object.built.model(), Objects.requireNonNull(object.built.object())));
        }
        Value value = object == null ? null : object.value;
        if (old == null || object == null || value == null) {
            warnings.add("the shared object " + reference.get(ValueTrees.SHARED) + " is gone; saved as null");
            return Value.ofNull();
        }
        SharedObjects.Key key = object.key != null ? object.key : tables.reserve(owner, old.name());
        object.key = key;
        if (!object.written) {
            object.written = true;
            waiting.add(() -> tables.put(key, ValueTrees.mapShared(value, inner -> rename(inner, owner, encoder))));
        }
        return with(reference, key.toValue());
    }

    private static Value with(Value.Struct reference, Value name) {
        return Value.struct()
                .putAll(reference.without(ValueTrees.HOLDER))
                .putAll(name.asStruct())
                .build();
    }

    List<String> warnings() {
        return List.copyOf(warnings);
    }
}
