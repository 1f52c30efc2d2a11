package dev.espalier.ecs.internal.feature.prefabs;

import dev.espalier.ecs.internal.core.binding.SharedObjects;
import dev.espalier.ecs.internal.core.binding.StoredValueNavigator;
import dev.espalier.reflect.internal.values.ValueTrees;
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

    public static StoredValueNavigator valuesOf(ComponentNormalizer normalizer, Map<String, PrefabNode> nodes) {
        return new StoredValueNavigator(normalizer.schema(), (holder, key) -> {
            PrefabNode node = holder != null && PrefabNode.isInner(holder) ? nodes.get(PrefabNode.bare(holder)) : null;
            return node == null ? null : node.components().get(key);
        });
    }

    /**
     * Returns the changes to the shared objects. Each is addressed through a field that leads to its object in both,
     * where there is one, since the object's name and holder may change at the next save of the prefab.
     */
    static List<PrefabOverride> between(
            ComponentNormalizer normalizer, Map<String, PrefabNode> base, Map<String, PrefabNode> actual) {
        List<PrefabOverride> found = new ArrayList<>();
        if (actual.values().stream().noneMatch(node -> node.components().containsKey(SharedObjects.NAME))) {
            return found;
        }
        StoredValueNavigator inherited = valuesOf(normalizer, base);
        Map<Value, PrefabOverride> routes = routes(base, actual, inherited, valuesOf(normalizer, actual));
        actual.forEach((id, node) -> entriesOf(base.containsKey(id) ? node : null)
                .forEach((name, now) -> {
                    Value.Struct reference = referenceTo(id, name);
                    StoredValueNavigator.Location old = inherited.entry(reference);
                    PrefabOverride route = routes.get(reference);
                    OverrideFinder.fields(normalizer, SharedObjects.ENTRY, old == null ? null : old.value(), now)
                            .forEach((path, part) -> found.add(
                                    route == null || path.isRoot()
                                            ? new PrefabOverride(
                                                    PrefabOverride.Kind.FIELD,
                                                    id,
                                                    SharedObjects.NAME,
                                                    SharedObjects.pathOf(name).then(path),
                                                    part)
                                            : new PrefabOverride(
                                                    PrefabOverride.Kind.FIELD,
                                                    route.part(),
                                                    route.component(),
                                                    route.path().then(path),
                                                    part)));
                }));
        return found;
    }

    private static Map<String, Value> entriesOf(@Nullable PrefabNode node) {
        return node == null
                ? Map.of()
                : SharedObjects.entriesOf(node.components().getOrDefault(SharedObjects.NAME, Value.ofNull()));
    }

    private static Value.Struct referenceTo(String part, String name) {
        return Value.struct()
                .put(ValueTrees.SHARED, name)
                .put(ValueTrees.HOLDER, new Value.Ref(PrefabNode.inner(part)))
                .build();
    }

    private record Visit(
            PrefabOverride place,
            @Nullable Value was,
            @Nullable Value now) {}

    private static Map<Value, PrefabOverride> routes(
            Map<String, PrefabNode> base,
            Map<String, PrefabNode> actual,
            StoredValueNavigator inherited,
            StoredValueNavigator own) {
        Map<Value, PrefabOverride> routes = new HashMap<>();
        Deque<Visit> waiting = new ArrayDeque<>();
        base.forEach((id, node) -> node.components().forEach((type, value) -> {
            PrefabNode its = actual.get(id);
            if (its != null && !type.equals(SharedObjects.NAME)) {
                waiting.add(new Visit(
                        PrefabOverride.of(PrefabOverride.Kind.FIELD, id, type, Value.ofNull()),
                        value,
                        its.components().get(type)));
            }
        }));
        while (!waiting.isEmpty()) {
            Visit visit = waiting.remove();
            PrefabOverride at = visit.place();
            if (!(visit.was() instanceof Value.Struct was && visit.now() instanceof Value.Struct now)
                    || at.path().steps().size() > MAX_ROUTE) {
                continue;
            }
            if (was.has(ValueTrees.SHARED)) {
                StoredValueNavigator.Location old = was.equals(now) ? inherited.entry(was) : null;
                StoredValueNavigator.Location next = own.entry(now);
                if (old != null && next != null && routes.putIfAbsent(was.without(ValueTrees.TYPE), at) == null) {
                    waiting.add(new Visit(at, old.value(), next.value()));
                }
            } else if (ValueTrees.areAlike(was, now)
                    && !was.has(ValueTrees.KIND)
                    && was.fields().keySet().equals(now.fields().keySet())) {
                was.fields()
                        .forEach((key, value) -> waiting.add(new Visit(
                                new PrefabOverride(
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
    public static List<PrefabOverride> withTheirObjects(List<PrefabOverride> chosen, List<PrefabOverride> all) {
        Map<Value, PrefabOverride> added = new HashMap<>();
        for (PrefabOverride change : all) {
            if (change.component().equals(SharedObjects.NAME)
                    && change.path().steps().size() == 2
                    && change.path().steps().get(1) instanceof FieldPath.Key name) {
                added.put(referenceTo(change.part(), name.name()), change);
            }
        }
        added.values().removeAll(new HashSet<>(added.isEmpty() ? List.of() : chosen));
        List<PrefabOverride> needed = new ArrayList<>(chosen);
        for (int i = 0; i < needed.size() && !added.isEmpty(); i++) {
            ValueTrees.mapShared(needed.get(i).value(), reference -> {
                Stream.ofNullable(added.remove(reference.without(ValueTrees.TYPE)))
                        .forEach(needed::add);
                return reference;
            });
        }
        return needed;
    }

    /** Gives the root those objects of removed parts that the other parts still refer to. */
    static void rescue(ComponentNormalizer normalizer, Map<String, PrefabNode> all, Map<String, PrefabNode> left) {
        if (all.values().stream()
                .allMatch(node -> left.containsKey(node.id()) || entriesOf(node).isEmpty())) {
            return;
        }
        StoredValueNavigator values = valuesOf(normalizer, all);
        String root = left.keySet().iterator().next();
        Map<String, Value> moved = new HashMap<>();
        Deque<String> unscanned = new ArrayDeque<>();
        UnaryOperator<Value> rename = value -> ValueTrees.mapShared(value, reference -> {
            Value object = reference.get(ValueTrees.HOLDER) instanceof Value.Ref ref
                            && !left.containsKey(PrefabNode.bare(ref.target()))
                    ? values.valueOf(reference)
                    : null;
            if (object == null) {
                return reference;
            }
            String name = PrefabNode.bare(((Value.Ref) reference.get(ValueTrees.HOLDER)).target()) + "/"
                    + reference.get(ValueTrees.SHARED).asText();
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
