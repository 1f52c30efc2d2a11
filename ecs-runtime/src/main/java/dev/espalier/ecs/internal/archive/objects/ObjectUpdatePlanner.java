package dev.espalier.ecs.internal.archive.objects;

import dev.espalier.ecs.internal.access.PoolAccess;
import dev.espalier.ecs.internal.access.WorldAccess;
import dev.espalier.ecs.internal.core.binding.SharedObjectStore;
import dev.espalier.ecs.internal.core.binding.SharedObjects;
import dev.espalier.ecs.internal.core.binding.StoredValueNavigator;
import dev.espalier.reflect.internal.mapping.ObjectMatcher.Match;
import dev.espalier.reflect.internal.mapping.ObjectPathAccess;
import dev.espalier.reflect.internal.mapping.SharedValues;
import dev.espalier.reflect.internal.mapping.StructModel;
import dev.espalier.reflect.internal.mapping.TypeModel;
import dev.espalier.reflect.internal.values.ValueTrees;
import dev.espalier.reflect.internal.values.kinds.KindQueries;
import dev.espalier.reflect.internal.values.kinds.MapOrder;
import dev.espalier.reflect.schema.Kind;
import dev.espalier.reflect.schema.Schema;
import dev.espalier.reflect.value.FieldPath;
import dev.espalier.reflect.value.Value;
import dev.espalier.reflect.value.ValueException;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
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
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Plans the writes that apply the difference between two stored versions to a game's objects. A shared object keeps its
 * identity, even under another name, and only what differs between the versions is written. Use it on the world's
 * thread.
 */
public final class ObjectUpdatePlanner implements SharedValues {
    /** A component or a shared object that is written to. A write to a record gives a new one. */
    public record Target(TypeModel model, Supplier<Object> object, Consumer<Object> replace) {}

    /** One write, and the place that holds all that it changes. */
    public record Write(Target target, FieldPath remembered, UnaryOperator<Object> change) {
        /** Returns an action that restores everything that is now at this path. */
        public Runnable remember() {
            Supplier<Object> back = ObjectPathAccess.rememberIn(target.model(), target.object(), remembered);
            return () -> target.replace().accept(back.get());
        }

        public void run() {
            target.replace().accept(change.apply(target.object().get()));
        }
    }

    private final WorldAccess world;
    private final Schema schema;
    private final StoredValueNavigator before;
    private final StoredValueNavigator after;
    private final Map<SharedObjects.Key, Match> bound = new LinkedHashMap<>();
    private final Set<SharedObjects.Key> replaced = new HashSet<>();
    private final Set<Object> claimed = Collections.newSetFromMap(new IdentityHashMap<>());
    private final Map<SharedObjects.Key, SharedValues.Entry> entries = new HashMap<>();
    private final Set<Object> formerlyShared = Collections.newSetFromMap(new IdentityHashMap<>());
    private final List<SharedObjects.Key> keys;
    private final Map<Long, List<SharedObjects.Key>> aliases = new HashMap<>();
    private final Deque<Runnable> waiting = new ArrayDeque<>();
    private final List<Write> writes = new ArrayList<>();

    /** Both versions give components by entity and key, and their references are handles. */
    public ObjectUpdatePlanner(
            WorldAccess world, Map<Long, Map<String, Value>> was, Map<Long, Map<String, Value>> now) {
        this.world = world;
        this.schema = SharedObjects.declaredIn(world.schema());
        this.before = LiveObjectMatcher.valuesOf(schema, was);
        this.after = LiveObjectMatcher.valuesOf(schema, now);
        Map<SharedObjects.Key, Match> matches = LiveObjectMatcher.match(world, was);
        this.keys = keysIn(now);
        matches.values().forEach(match -> formerlyShared.add(match.object()));
        matches.forEach((key, match) -> {
            if (staysComponent(key)) {
                claimed.add(match.object());
            }
        });
        Map<String, List<SharedObjects.Key>> left = keysIn(was).stream()
                .filter(key -> after.entry(key.toValue()) == null)
                .collect(Collectors.groupingBy(SharedObjects.Key::name));
        Map<SharedObjects.Key, SharedObjects.Key> former = new LinkedHashMap<>();
        for (SharedObjects.Key key : keys) {
            Match component = LiveObjectMatcher.component(world, key.holder(), entryOf(after, key));
            if (entryOf(after, key) instanceof Value.Struct alias && SharedObjects.isAlias(alias)) {
                aliases.computeIfAbsent(
                                alias.has(SharedObjects.GLOBAL) ? WorldAccess.GLOBALS : key.holder(),
                                first -> new ArrayList<>())
                        .add(key);
            }
            List<SharedObjects.Key> moved = left.getOrDefault(key.name(), List.of());
            SharedObjects.Key old = before.entry(key.toValue()) != null || moved.size() != 1 ? key : moved.get(0);
            Match match = matches.get(old);
            if (component != null) {
                bind(key, component);
            } else if (match != null && !claimed.contains(match.object())) {
                bind(key, match);
                former.put(key, old);
            }
        }
        findReplaced(former);
        former.forEach((key, old) -> {
            if (!replaced.contains(key)) {
                compareLater(key, Objects.requireNonNull(before.valueOf(old.toValue())));
            }
        });
    }

    private static List<SharedObjects.Key> keysIn(Map<Long, Map<String, Value>> version) {
        List<SharedObjects.Key> all = new ArrayList<>();
        version.forEach((holder, components) -> SharedObjects.entriesOf(
                        components.getOrDefault(SharedObjects.NAME, Value.ofNull()))
                .keySet()
                .forEach(name -> all.add(new SharedObjects.Key(holder, name))));
        return all;
    }

    private static Value entryOf(StoredValueNavigator version, SharedObjects.Key key) {
        StoredValueNavigator.Location entry = version.entry(key.toValue());
        return entry == null || entry.value() == null ? Value.ofNull() : entry.value();
    }

    private boolean staysComponent(SharedObjects.Key old) {
        return LiveObjectMatcher.component(world, old.holder(), entryOf(before, old)) != null;
    }

    private void bind(SharedObjects.Key key, Match match) {
        bound.put(key, match);
        claimed.add(match.object());
    }

    /** An object of another class, or one that cannot be changed, is built anew, and so is each such one that holds it. */
    private void findReplaced(Map<SharedObjects.Key, SharedObjects.Key> former) {
        for (int known = -1; known < replaced.size(); ) {
            known = replaced.size();
            former.forEach((key, old) -> {
                Match match = bound.get(key);
                if (match != null
                        && !(before.valueOf(old.toValue()) instanceof Value.Struct was
                                && after.valueOf(key.toValue()) instanceof Value.Struct now
                                && was.get(ValueTrees.TYPE).equals(now.get(ValueTrees.TYPE))
                                && (match.isMutable() || isSame(SharedObjects.ENTRY, was, now)))) {
                    bound.remove(key);
                    replaced.add(key);
                }
            });
        }
    }

    private boolean isSame(Kind kind, Value was, Value now) {
        return MapOrder.areSame(schema, kind, was, now)
                && (replaced.isEmpty()
                        || !ValueTrees.holds(now, part -> replaced.contains(SharedObjects.Key.of(part))));
    }

    /** @param was the object's old value, as an entry or as it stood in a place */
    private void compareLater(SharedObjects.Key key, Value was) {
        Match match = Objects.requireNonNull(bound.get(key));
        if (after.valueOf(key.toValue()) instanceof Value.Struct now) {
            Target target = new Target(match.model(), match::object, same -> {});
            waiting.add(() ->
                    compare(target, FieldPath.root(), match.model().kind(), content(match, was), content(match, now)));
        }
    }

    private static Value content(Match match, Value value) {
        return !(value instanceof Value.Struct struct && struct.has(ValueTrees.TYPE))
                ? value
                : match.isStruct() ? struct.without(ValueTrees.TYPE) : struct.get(ValueTrees.BARE);
    }

    /** Adds a component that the game has. */
    public void add(Target component, Kind kind, Value was, Value now) {
        waiting.add(() -> compare(component, FieldPath.root(), kind, was, now));
    }

    /** Call it once, before any object is built. */
    public List<Write> writes() {
        while (!waiting.isEmpty()) {
            waiting.remove().run();
        }
        return writes;
    }

    private void compare(Target target, FieldPath path, Kind kind, Value was, Value now) {
        if (isSame(kind, was, now)) {
            return;
        }
        Match live;
        try {
            live = ObjectPathAccess.find(target.model(), target.object().get(), path);
        } catch (ValueException placeIsGone) {
            return;
        }
        if (ValueTrees.isShared(was) || ValueTrees.isShared(now)) {
            if (live == null || !keepsObject(live, was, now)) {
                write(target, path, path, now, !ValueTrees.isShared(was));
            }
        } else if (!(was instanceof Value.Struct old
                && now instanceof Value.Struct next
                && ValueTrees.areAlike(old, next))) {
            write(target, path, path, now, true);
        } else if (live != null && !compareParts(target, path, kind, live, old, next)) {
            write(target, path, path, now, true);
        }
    }

    /** Whether the object in a place stays, when it starts or stops being shared or gets another name. */
    @SuppressWarnings("ReferenceEquality") // Identity is the subject.
    private boolean keepsObject(Match live, Value was, Value now) {
        SharedObjects.Key key = now instanceof Value.Struct reference ? SharedObjects.Key.of(reference) : null;
        Match wanted = key == null ? null : bound.get(key);
        if (wanted != null) {
            return wanted.object() == live.object();
        }
        SharedObjects.Key former = was instanceof Value.Struct reference ? SharedObjects.Key.of(reference) : null;
        Value old = former == null ? was : before.valueOf(former.toValue());
        Value next = key == null ? now : after.valueOf(key.toValue());
        if (old == null
                || old.isNull()
                || next == null
                || next.isNull()
                || !live.isMutable()
                || claimed.contains(live.object())
                || replaced.contains(key)
                || (key != null && SharedObjects.isAlias(entryOf(after, key)))
                || !isOfClass(live, old)
                || !isOfClass(live, next)) {
            return false;
        }
        if (key == null) {
            claimed.add(live.object());
            add(
                    new Target(live.model(), live::object, same -> {}),
                    live.model().kind(),
                    content(live, old),
                    content(live, next));
        } else {
            bind(key, live);
            compareLater(key, old);
        }
        return true;
    }

    /** A value that names no class has that of its place, and a live subclass has more fields than that. */
    private static boolean isOfClass(Match live, Value value) {
        return (value instanceof Value.Struct struct && struct.has(ValueTrees.TYPE))
                ? live.fits(struct)
                : !(live.model() instanceof StructModel model)
                        || (value instanceof Value.Struct fields
                                && fields.fields().size() == model.members().size());
    }

    /** Returns false if the value has to be written whole. */
    private boolean compareParts(
            Target target, FieldPath path, Kind kind, Match live, Value.Struct was, Value.Struct now) {
        if (now.has(ValueTrees.KIND)) {
            Value old = was.get(ValueTrees.BARE);
            Value next = now.get(ValueTrees.BARE);
            FieldPath inner = StoredValueNavigator.isWrapper(schema, kind, now) ? path : path.key(ValueTrees.BARE);
            if (ValueTrees.isShared(old) || ValueTrees.isShared(next)) {
                return keepsObject(live, old, next);
            }
            return old instanceof Value.Struct one
                    && next instanceof Value.Struct other
                    && compareParts(
                            target, inner, KindQueries.ofKey(schema, kind, now, ValueTrees.BARE), live, one, other);
        }
        boolean map = !live.isStruct();
        if (map
                && (!(live.object() instanceof Map)
                        || !live.isMutable()
                        || (MapOrder.isOrdered(schema, kind, now) && MapOrder.isReordered(was, now)))) {
            return false;
        }
        was.fields().keySet().stream()
                .filter(key -> map && !now.has(key))
                .forEach(key -> writes.add(new Write(target, path, root -> {
                    ((Map<?, ?>) live.object()).remove(ValueTrees.unescapeKey(key));
                    return root;
                })));
        now.fields().forEach((key, value) -> {
            if (was.has(key)) {
                compare(target, path.key(key), KindQueries.ofKey(schema, kind, now, key), was.get(key), value);
            } else if (!ValueTrees.isOpaque(value)) {
                write(target, path.key(key), map ? path : path.key(key), value, false);
            }
        });
        return true;
    }

    private void write(Target target, FieldPath path, FieldPath remembered, Value value, boolean succeeds) {
        writes.add(new Write(
                target, remembered, root -> ObjectPathAccess.store(target.model(), root, path, value, this, succeeds)));
    }

    @Override
    public SharedValues.@Nullable Entry find(Value.Struct reference) {
        SharedObjects.Key key = SharedObjects.Key.of(reference);
        if (key == null || after.entry(reference) == null) {
            return null;
        }
        return entries.computeIfAbsent(key, first -> {
            SharedValues.Entry entry =
                    new SharedValues.Entry(() -> Objects.requireNonNullElse(after.valueOf(reference), Value.ofNull()));
            Match match = bound.get(key);
            if (match != null) {
                entry.built(match.model(), match.object());
            }
            return entry;
        });
    }

    @Override
    public boolean take(Object old) {
        return !claimed.contains(old) && (!formerlyShared.contains(old) || claimed.add(old));
    }

    /** What to build a new component from: its value, or a reference to it if other objects hold it. */
    public Value sourceOf(long entity, PoolAccess pool, Value value) {
        for (SharedObjects.Key key : aliases.getOrDefault(entity, List.of())) {
            if (SharedObjects.isAliasOf(
                    entryOf(after, key), pool.type(), entity == WorldAccess.GLOBALS, pool.globalName())) {
                return key.toValue();
            }
        }
        return value;
    }

    /** Gives the world the new shared objects, for its components without a class. Returns the rollback. */
    public Runnable keep() {
        Map<SharedObjects.Key, SharedObjectStore.Stored> old = new HashMap<>();
        for (SharedObjects.Key key : keys) {
            SharedValues.Entry entry = Objects.requireNonNull(find(key.toValue()));
            Value alias = entryOf(after, key);
            SharedObjectStore.Stored stored = new SharedObjectStore.Stored(
                    SharedObjects.isAlias(alias) ? alias : null, entry::value, entry::value);
            if (entry.object() != null) {
                stored.built(entry.model(), entry.object());
            }
            Stream.ofNullable(world.sharedObjects().get(key)).forEach(was -> old.put(key, was));
            world.sharedObjects().add(key, stored);
        }
        return () -> old.forEach(world.sharedObjects()::add);
    }
}
