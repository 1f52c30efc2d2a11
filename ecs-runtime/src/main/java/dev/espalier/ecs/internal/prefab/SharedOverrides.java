package dev.espalier.ecs.internal.prefab;

import dev.espalier.ecs.internal.binding.SharedObjects;
import dev.espalier.ecs.internal.binding.StoredValues;
import dev.espalier.reflect.internal.tree.Trees;
import dev.espalier.reflect.value.FieldPath;
import dev.espalier.reflect.value.Value;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Computes and maintains the overrides that concern a template's shared objects. */
public final class SharedOverrides {
    /** A longer path to an object is no more stable than the object's name. */
    private static final int MAX_ROUTE = 12;

    private SharedOverrides() {}

    public static StoredValues valuesOf(Dialect dialect, Map<String, Node> nodes) {
        return new StoredValues(dialect.schema(), (holder, key) -> {
            Node node = holder != null && Node.isInner(holder) ? nodes.get(Node.bare(holder)) : null;
            return node == null ? null : node.components().get(key);
        });
    }

    /**
     * Returns the changes to the shared objects. Each is addressed through a field that leads to its object in both,
     * where there is one, since the object's name and holder may change at the next save of the prefab.
     */
    static List<Change> between(Dialect dialect, Map<String, Node> base, Map<String, Node> actual) {
        List<Change> found = new ArrayList<>();
        if (actual.values().stream().noneMatch(node -> node.components().containsKey(SharedObjects.NAME))) {
            return found;
        }
        StoredValues inherited = valuesOf(dialect, base);
        Map<Value, Change> routes = routes(base, actual, inherited, valuesOf(dialect, actual));
        actual.forEach((id, node) -> entriesOf(base.containsKey(id) ? node : null)
                .forEach((name, now) -> {
                    Value.Struct reference = referenceTo(id, name);
                    StoredValues.Location old = inherited.entry(reference);
                    Change route = routes.get(reference);
                    Differences.fields(dialect, SharedObjects.ENTRY, old == null ? null : old.value(), now)
                            .forEach((path, part) -> found.add(
                                    route == null || path.isRoot()
                                            ? new Change(
                                                    Change.Kind.FIELD,
                                                    id,
                                                    SharedObjects.NAME,
                                                    SharedObjects.pathOf(name).then(path),
                                                    part)
                                            : new Change(
                                                    Change.Kind.FIELD,
                                                    route.part(),
                                                    route.component(),
                                                    route.path().then(path),
                                                    part)));
                }));
        return found;
    }

    private static Map<String, Value> entriesOf(@Nullable Node node) {
        return node == null
                ? Map.of()
                : SharedObjects.entriesOf(node.components().getOrDefault(SharedObjects.NAME, Value.ofNull()));
    }

    private static Value.Struct referenceTo(String part, String name) {
        return Value.struct()
                .put(Trees.SHARED, name)
                .put(Trees.HOLDER, new Value.Ref(Node.inner(part)))
                .build();
    }

    private record Visit(
            Change place, @Nullable Value was, @Nullable Value now) {}

    private static Map<Value, Change> routes(
            Map<String, Node> base, Map<String, Node> actual, StoredValues inherited, StoredValues own) {
        Map<Value, Change> routes = new HashMap<>();
        Deque<Visit> waiting = new ArrayDeque<>();
        base.forEach((id, node) -> node.components().forEach((type, value) -> {
            Node its = actual.get(id);
            if (its != null && !type.equals(SharedObjects.NAME)) {
                waiting.add(new Visit(
                        Change.of(Change.Kind.FIELD, id, type, Value.ofNull()),
                        value,
                        its.components().get(type)));
            }
        }));
        while (!waiting.isEmpty()) {
            Visit visit = waiting.remove();
            Change at = visit.place();
            if (!(visit.was() instanceof Value.Struct was && visit.now() instanceof Value.Struct now)
                    || at.path().steps().size() > MAX_ROUTE) {
                continue;
            }
            if (was.has(Trees.SHARED)) {
                StoredValues.Location old = was.equals(now) ? inherited.entry(was) : null;
                StoredValues.Location next = own.entry(now);
                if (old != null && next != null && routes.putIfAbsent(was.without(Trees.TYPE), at) == null) {
                    waiting.add(new Visit(at, old.value(), next.value()));
                }
            } else if (Trees.areAlike(was, now)
                    && !was.has(Trees.KIND)
                    && was.fields().keySet().equals(now.fields().keySet())) {
                was.fields()
                        .forEach((key, value) -> waiting.add(new Visit(
                                new Change(
                                        at.kind(),
                                        at.part(),
                                        at.component(),
                                        at.path().key(key),
                                        at.value()),
                                value,
                                now.get(key))));
            }
        }
        return routes;
    }

    /** Some of an instance's changes, and those others that add a shared object which they refer to. */
    public static List<Change> withTheirObjects(List<Change> chosen, List<Change> all) {
        Map<Value, Change> added = new HashMap<>();
        for (Change change : all) {
            if (change.component().equals(SharedObjects.NAME)
                    && change.path().steps().size() == 2
                    && change.path().steps().get(1) instanceof FieldPath.Key name) {
                added.put(referenceTo(change.part(), name.name()), change);
            }
        }
        added.values().removeAll(new HashSet<>(added.isEmpty() ? List.of() : chosen));
        List<Change> needed = new ArrayList<>(chosen);
        for (int i = 0; i < needed.size() && !added.isEmpty(); i++) {
            Trees.mapShared(needed.get(i).value(), reference -> {
                Stream.ofNullable(added.remove(reference.without(Trees.TYPE))).forEach(needed::add);
                return reference;
            });
        }
        return needed;
    }

    /** Gives the root those objects of removed parts that the other parts still refer to. */
    static void rescue(Dialect dialect, Map<String, Node> all, Map<String, Node> left) {
        if (all.values().stream()
                .allMatch(node -> left.containsKey(node.id()) || entriesOf(node).isEmpty())) {
            return;
        }
        StoredValues values = valuesOf(dialect, all);
        String root = left.keySet().iterator().next();
        Map<String, Value> moved = new HashMap<>();
        Deque<String> unscanned = new ArrayDeque<>();
        UnaryOperator<Value> rename = value -> Trees.mapShared(value, reference -> {
            Value object =
                    reference.get(Trees.HOLDER) instanceof Value.Ref ref && !left.containsKey(Node.bare(ref.target()))
                            ? values.valueOf(reference)
                            : null;
            if (object == null) {
                return reference;
            }
            String name = Node.bare(((Value.Ref) reference.get(Trees.HOLDER)).target()) + "/"
                    + reference.get(Trees.SHARED).asText();
            if (moved.putIfAbsent(name, object) == null) {
                unscanned.add(name);
            }
            return Value.struct()
                    .putAll(reference)
                    .putAll(referenceTo(root, name))
                    .build();
        });
        left.replaceAll((id, node) -> {
            Map<String, Value> components = new HashMap<>(node.components());
            components.replaceAll((type, value) -> rename.apply(value));
            return node.with(components);
        });
        while (!unscanned.isEmpty()) {
            String name = unscanned.remove();
            moved.put(name, rename.apply(Objects.requireNonNull(moved.get(name))));
        }
        if (!moved.isEmpty()) {
            left.computeIfPresent(
                    root,
                    (id, node) -> node.with(
                            SharedObjects.NAME,
                            SharedObjects.with(node.components().get(SharedObjects.NAME), moved)));
        }
    }
}
