package dev.espalier.ecs.internal.inspect.rewind;

import dev.espalier.ecs.internal.access.PoolAccess;
import dev.espalier.ecs.internal.access.WorldAccess;
import dev.espalier.ecs.internal.core.binding.SharedObjects;
import dev.espalier.reflect.internal.mapping.ObjectRestorer;
import dev.espalier.reflect.internal.mapping.SharedValues;
import dev.espalier.reflect.internal.mapping.TypeModel;
import dev.espalier.reflect.internal.values.TypeNames;
import dev.espalier.reflect.internal.values.ValueTrees;
import dev.espalier.reflect.value.Value;
import dev.espalier.reflect.value.ValueException;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Restores the shared objects of a tick. Each keeps its original instance, if that still exists and can be given its
 * old state. Otherwise it is rebuilt, and whatever refers to it counts as changed.
 */
final class SharedObjectRestore implements SharedValues {
    private final Map<SharedObjects.Key, Node> nodes = new LinkedHashMap<>();
    private final Map<Component, Node> aliases = new HashMap<>();

    /** The names that do not stand for the same object now and after the restore. */
    private final Set<SharedObjects.Key> displaced = new HashSet<>();

    private final Deque<Node> changed = new ArrayDeque<>();
    private final SharedObjectIds ids;
    private final ObjectRestorer restorer;

    private record Component(PoolAccess pool, long owner) {}

    /** One shared object, or one component that others hold. */
    private static final class Node extends SharedValues.Entry {
        final SharedObjects.Key key;
        final Value recorded;
        final List<Node> referrers = new ArrayList<>(1);
        int id = SharedObjectIds.NONE;

        @Nullable
        Object live;

        @Nullable
        TypeModel liveModel;

        boolean overwritable;
        boolean differs;
        boolean isComponent;

        Node(SharedObjects.Key key, Value recorded, Supplier<Value> value) {
            super(value);
            this.key = key;
            this.recorded = recorded;
        }

        @Override
        public @Nullable Object predecessor() {
            return live;
        }
    }

    /**
     * @param present the objects of {@code from}; null for a playback world, which has none of the game's
     * @param changes by the name of its table, the change to each pool and global
     */
    SharedObjectRestore(
            TickSnapshot from,
            @Nullable ObjectCapture present,
            TickSnapshot to,
            SharedObjectIds ids,
            Map<String, PoolRestore> changes) {
        this.ids = ids;
        Map<SharedObjects.Key, Value> now = present == null ? Map.of() : from.sharedObjects();
        int[] numbers = to.ints(TickSnapshot.IDENTITIES, 0);
        int position = 0;
        for (Map.Entry<SharedObjects.Key, Value> entry : to.sharedObjects().entrySet()) {
            int id = position < numbers.length ? numbers[position++] : SharedObjectIds.NONE;
            if (SharedObjects.isAlias(entry.getValue())) {
                addComponent(entry.getKey(), entry.getValue().asStruct(), changes);
            } else {
                addObject(entry.getKey(), entry.getValue(), id, present, now);
            }
        }
        nodes.values()
                .forEach(node -> eachKey(node.recorded, key -> {
                    Node held = nodes.get(key);
                    if (held != null) {
                        held.referrers.add(node);
                    }
                }));
        for (Node node : nodes.values()) {
            if (node.live == null || present == null || !node.key.equals(present.keyOf(node.live))) {
                displace(node);
            }
        }
        for (Node node = changed.poll(); node != null; node = changed.poll()) {
            if (!node.overwritable) {
                displace(node);
            }
        }
        IdentityHashMap<Object, Value> references = new IdentityHashMap<>();
        boolean overwrites = false;
        for (Node node : nodes.values()) {
            if (stays(node)) {
                node.built(Objects.requireNonNull(node.liveModel), node.live);
                references.put(node.live, node.key.toValue());
                overwrites |= node.differs;
            }
        }
        restorer = new ObjectRestorer(present == null ? null : present.graph(), this, references, overwrites);
    }

    private static boolean stays(Node node) {
        return node.live != null && (node.overwritable || !node.differs);
    }

    private void addObject(
            SharedObjects.Key key,
            Value value,
            int id,
            @Nullable ObjectCapture present,
            Map<SharedObjects.Key, Value> now) {
        Node node = new Node(key, value, () -> value);
        nodes.put(key, node);
        node.id = id;
        SharedObjectIds.Known known = ids.find(id);
        Object live = known == null ? null : known.get();
        if (known != null && live != null && present != null && !present.isComponent(live)) {
            node.live = live;
            node.liveModel = known.model;
            node.overwritable = ObjectRestorer.canOverwrite(known.model, live);
            SharedObjects.Key presentKey = present.keyOf(live);
            if (presentKey == null || !value.equals(now.get(presentKey))) {
                change(node);
            }
        }
    }

    private void addComponent(SharedObjects.Key key, Value.Struct alias, Map<String, PoolRestore> changes) {
        boolean global = alias.has(SharedObjects.GLOBAL);
        String type = alias.get(ValueTrees.COMPONENT).asText();
        String name = alias.get(SharedObjects.GLOBAL) instanceof Value.Text text ? "#" + text.value() : "";
        long owner = global ? WorldAccess.GLOBALS : key.holder();
        // An unloaded entity's components change together, with its mark.
        PoolRestore change = Stream.of(
                        global ? TickSnapshot.GLOBAL + type + name : TickSnapshot.POOL + type,
                        TickSnapshot.POOL + TypeNames.ENTITY_UNLOADED)
                .map(changes::get)
                .filter(each -> each != null && each.recorded(owner) != null)
                .findFirst()
                .orElse(null);
        PoolRestore.Part part = change == null ? null : change.partOf(owner, type);
        if (change == null || part == null) {
            return;
        }
        Value recorded = Objects.requireNonNull(change.recorded(owner));
        Node node = new Node(key, recorded, part.known());
        nodes.put(key, node);
        aliases.put(new Component(part.pool(), owner), node);
        node.isComponent = true;
        node.live = part.live();
        if (node.live != null) {
            node.liveModel = part.model().modelOf(node.live);
            node.overwritable = change.staysInPlace(owner, recorded);
            if (!recorded.equals(change.present(owner))) {
                change(node);
            }
        }
    }

    private void change(Node node) {
        if (!node.differs) {
            node.differs = true;
            changed.add(node);
        }
    }

    private void displace(Node node) {
        if (displaced.add(node.key)) {
            node.referrers.forEach(this::change);
        }
    }

    private static void eachKey(Value value, Consumer<SharedObjects.@Nullable Key> action) {
        ValueTrees.mapShared(value, reference -> {
            action.accept(SharedObjects.Key.of(reference));
            return reference;
        });
    }

    @Override
    public SharedValues.@Nullable Entry find(Value.Struct reference) {
        return nodes.get(SharedObjects.Key.of(reference));
    }

    ObjectRestorer restorer() {
        return restorer;
    }

    boolean displacesAny() {
        return !displaced.isEmpty();
    }

    /** Whether a value that is the same now as it was must be rebuilt nevertheless. */
    boolean refersToDisplaced(Value value) {
        boolean[] found = {false};
        if (displacesAny()) {
            eachKey(value, key -> found[0] |= displaced.contains(key));
        }
        return found[0];
    }

    /** The reference for a rebuilt component that others hold, since they must all get the same object. */
    @Nullable
    Value referenceTo(PoolAccess pool, long owner) {
        Node node = aliases.isEmpty() ? null : aliases.get(new Component(pool, owner));
        return node == null || stays(node) ? null : node.key.toValue();
    }

    /** Plans the changes to the objects that stay. Call it once the components are built. */
    void plan(@Nullable OpaqueRestoreCheck opaque) {
        for (Node node : nodes.values()) {
            if (!node.isComponent && node.differs && node.live != null && stays(node)) {
                Object built = build(node);
                restorer.overwrite(node.model(), node.live, built);
                check(node, built, opaque);
            }
        }
        for (Node node : nodes.values()) {
            Object built = node.object();
            if (!node.isComponent && !stays(node) && built != null) {
                check(node, built, opaque);
            }
        }
    }

    private Object build(Node node) {
        try {
            return restorer.build(node.model(), node.recorded, node.live);
        } catch (ValueException e) {
            throw PoolRestore.cannotBuild("shared object " + node.key.name(), node.key.holder(), e);
        }
    }

    private static void check(Node node, Object built, @Nullable OpaqueRestoreCheck opaque) {
        if (opaque != null) {
            opaque.require(node.key.name(), node.key.holder(), node.recorded, node.model(), built, null);
        }
    }

    void apply() {
        restorer.finish();
        for (Node node : nodes.values()) {
            Object built = node.object();
            if (node.id != SharedObjectIds.NONE && built != null && !stays(node)) {
                ids.assign(node.id, built, node.model());
            }
        }
    }
}
