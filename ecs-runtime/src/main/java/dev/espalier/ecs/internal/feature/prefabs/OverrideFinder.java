package dev.espalier.ecs.internal.feature.prefabs;

import dev.espalier.ecs.internal.core.binding.SharedObjects;
import dev.espalier.ecs.internal.feature.prefabs.PrefabOverride.Kind;
import dev.espalier.reflect.internal.values.ValueTrees;
import dev.espalier.reflect.internal.values.kinds.ValueDiff;
import dev.espalier.reflect.internal.values.kinds.ValueDiff.Policy;
import dev.espalier.reflect.value.FieldPath;
import dev.espalier.reflect.value.Value;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** Finds an instance's overrides by comparing it with its template, so that even a direct field write counts. */
public final class OverrideFinder {
    /** A file sorts its overrides, so they cannot say in which order keys are added. */
    private static final ValueDiff WRITES =
            ValueDiff.with(Policy.WHOLE_IF_KEY_REMOVED, Policy.WHOLE_IF_ORDERED_KEYS_ADDED);

    private final ComponentNormalizer normalizer;
    private final Map<String, PrefabNode> base;
    private final InstanceParts.State actual;
    private final List<PrefabOverride> held;
    private final List<PrefabOverride> found = new ArrayList<>();

    /**
     * @param keys gives the key for a reference's target
     * @param paths converts an asset path of the instance's file to the form in {@code actual}
     */
    public OverrideFinder(
            ComponentNormalizer normalizer,
            PrefabLink link,
            InstanceParts.State actual,
            Function<String, Value> keys,
            UnaryOperator<String> paths) {
        this.normalizer = normalizer;
        this.actual = actual;
        // A reference to a part that was removed reads as null, which is not a separate override.
        this.base = normalizer.nodes(
                link.template(),
                key -> PrefabNode.isInner(key) && !actual.nodes().containsKey(PrefabNode.bare(key))
                        ? Value.ofNull()
                        : link.resolve(key, keys),
                path -> paths.apply(link.assetPath(path)));
        this.held = link.held().stream()
                .map(change -> change.mapRefs(key -> link.resolve(key, keys)))
                .map(change -> change.component().isEmpty()
                        ? change
                        : change.withComponent(normalizer.fullName(change.component())))
                .toList();
        compare();
    }

    /** The template, normalized in the same way as the instance. */
    public Map<String, PrefabNode> base() {
        return base;
    }

    public List<PrefabOverride> changes() {
        return List.copyOf(found);
    }

    private void compare() {
        for (PrefabNode node : actual.nodes().values()) {
            PrefabNode inherited = base.get(node.id());
            if (inherited == null) {
                found.add(PrefabOverride.of(Kind.ADDED_ENTITY, node.id(), node.toValue()));
            } else {
                compare(inherited, node);
            }
        }
        for (PrefabNode node : base.values()) {
            if (!actual.nodes().containsKey(node.id()) && actual.nodes().containsKey(node.parent())) {
                found.add(PrefabOverride.of(Kind.REMOVED_ENTITY, node.id(), Value.ofNull()));
            }
        }
        found.addAll(SharedOverrides.between(normalizer, base, actual.nodes()));
        compareOrders();
        List<PrefabOverride> hidden = held.stream()
                .filter(change -> found.stream().noneMatch(change::overlaps))
                .toList();
        found.addAll(hidden);
    }

    private void compare(PrefabNode inherited, PrefabNode node) {
        String id = node.id();
        if (!Objects.equals(inherited.name(), node.name())) {
            found.add(PrefabOverride.of(Kind.NAME, id, Value.of(node.name())));
        }
        if (node.parent() != null && !node.parent().equals(inherited.parent())) {
            found.add(PrefabOverride.of(Kind.PARENT, id, new Value.Ref(PrefabNode.inner(node.parent()))));
        }
        inherited.components().keySet().stream()
                .filter(type -> !node.components().containsKey(type) && !type.equals(SharedObjects.NAME))
                .forEach(type -> found.add(PrefabOverride.of(Kind.REMOVED_COMPONENT, id, type, Value.ofNull())));
        node.components().forEach((type, value) -> {
            if (type.equals(SharedObjects.NAME)) {
                return;
            }
            Value old = inherited.components().get(type);
            if (old == null || isHeldWhole(id, type)) {
                found.add(PrefabOverride.of(Kind.COMPONENT, id, type, value));
            } else {
                fields(normalizer, type, old, value)
                        .forEach((path, part) -> found.add(
                                new PrefabOverride(path.isRoot() ? Kind.COMPONENT : Kind.FIELD, id, type, path, part)));
            }
        });
    }

    private boolean isHeldWhole(String part, String type) {
        return held.stream()
                .anyMatch(change -> change.kind() == Kind.COMPONENT
                        && change.part().equals(part)
                        && change.component().equals(type));
    }

    private void compareOrders() {
        Map<String, List<String>> usual = new HashMap<>();
        for (String id : base.keySet()) {
            PrefabNode node = actual.nodes().get(id);
            if (node != null && node.parent() != null) {
                usual.computeIfAbsent(node.parent(), first -> new ArrayList<>()).add(PrefabNode.inner(id));
            }
        }
        for (String id : actual.nodes().keySet()) {
            List<String> inherited = usual.getOrDefault(id, List.of());
            List<String> children = actual.children().getOrDefault(id, List.of());
            if (!children.subList(0, inherited.size()).equals(inherited)) {
                found.add(PrefabOverride.of(
                        Kind.ORDER,
                        id,
                        Value.items(children.stream().map(Value.Ref::new).toList())));
            }
        }
    }

    /** The smallest writes that turn one component into another. A list is written whole. */
    public static Map<FieldPath, Value> fields(ComponentNormalizer normalizer, String type, Value from, Value to) {
        Value known = from;
        if (normalizer.isStruct(type)
                && from instanceof Value.Struct old
                && to instanceof Value.Struct now
                && ValueTrees.areAlike(old, now)) {
            // A key that is gone from a struct can only be one that its type lacks, and so does not count.
            for (String key : old.fields().keySet()) {
                known = now.has(key) ? known : known.asStruct().without(key);
            }
        }
        return fields(normalizer, new dev.espalier.reflect.schema.Kind.Named(type), known, to);
    }

    /** The same for a value of any kind, which may be new. */
    static Map<FieldPath, Value> fields(
            ComponentNormalizer normalizer, dev.espalier.reflect.schema.Kind kind, @Nullable Value from, Value to) {
        Map<FieldPath, Value> writes = new LinkedHashMap<>();
        WRITES.orderedBy(normalizer.schema(), kind)
                .between(FieldPath.root(), Objects.requireNonNullElse(from, Value.ofNull()), to)
                .forEach(found -> writes.put(found.path(), Objects.requireNonNull(found.after())));
        return writes;
    }
}
