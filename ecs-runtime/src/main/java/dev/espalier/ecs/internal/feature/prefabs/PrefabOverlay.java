package dev.espalier.ecs.internal.feature.prefabs;

import dev.espalier.ecs.internal.core.binding.SharedObjects;
import dev.espalier.ecs.internal.core.binding.StoredValueNavigator;
import dev.espalier.ecs.internal.core.hierarchy.ParentLinks;
import dev.espalier.ecs.internal.feature.prefabs.PrefabOverride.Kind;
import dev.espalier.reflect.internal.values.kinds.MapOrder;
import dev.espalier.reflect.value.Value;
import dev.espalier.reflect.value.ValueException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** A template with an instance's overrides applied, which is the state that the instance should have. */
public final class PrefabOverlay {
    private final ComponentNormalizer normalizer;
    private final Map<String, PrefabNode> base;
    private final boolean incomplete;
    private final Map<String, PrefabNode> nodes;
    private final Set<String> removed = new HashSet<>();
    private final Map<String, List<String>> orders = new HashMap<>();
    private final List<PrefabOverride> held = new ArrayList<>();
    private final List<PrefabOverride> unused = new ArrayList<>();

    /** @param base the template's nodes, normalized in the same way as the changes */
    public PrefabOverlay(
            ComponentNormalizer normalizer,
            Map<String, PrefabNode> base,
            boolean incomplete,
            List<PrefabOverride> changes) {
        this.normalizer = normalizer;
        this.base = base;
        this.incomplete = incomplete;
        this.nodes = new LinkedHashMap<>(base);
        changes.stream().sorted(Comparator.comparing(PrefabOverride::kind)).forEach(this::apply);
        breakCycles(changes);
        if (!removed.isEmpty()) {
            Map<String, Boolean> known = new HashMap<>();
            Map<String, PrefabNode> all = new HashMap<>(nodes);
            nodes.keySet().stream().filter(id -> isRemoved(id, known)).toList().forEach(nodes::remove);
            SharedOverrides.rescue(normalizer, all, nodes);
        }
    }

    /** By id. Siblings are in the template's order, and a part that was moved may come before its parent. */
    public Map<String, PrefabNode> nodes() {
        return nodes;
    }

    /** The changes that comparing the result with the template would not find again. */
    public List<PrefabOverride> held() {
        return held;
    }

    /** The changes that the template has no place for. They are among the held ones. */
    public List<PrefabOverride> unused() {
        return unused;
    }

    /** By a part's id, the keys of its children, where the instance has an order of its own. */
    public Map<String, List<String>> orders() {
        return orders;
    }

    /** Puts the items whose key is listed into that order, within the places that they have. */
    public static <T> void reorder(List<T> items, Function<T, String> keyOf, List<String> order) {
        Map<String, Integer> ranks = new HashMap<>();
        order.forEach(key -> ranks.putIfAbsent(key, ranks.size()));
        Iterator<T> sorted = items.stream()
                .filter(item -> ranks.containsKey(keyOf.apply(item)))
                .sorted(Comparator.comparingInt(item -> ranks.getOrDefault(keyOf.apply(item), 0)))
                .toList()
                .iterator();
        items.replaceAll(item -> ranks.containsKey(keyOf.apply(item)) ? sorted.next() : item);
    }

    private void apply(PrefabOverride given) {
        PrefabOverride change = located(given);
        PrefabNode node = nodes.get(change.part());
        PrefabNode changed;
        try {
            changed = change.kind() == Kind.ADDED_ENTITY ? added(change) : node == null ? null : changed(node, change);
        } catch (ValueException noSuchPlace) {
            changed = null;
        }
        if (changed == null) {
            setAside(given);
            return;
        }
        nodes.put(change.part(), changed);
        boolean hidden = switch (change.kind()) {
            case ADDED_ENTITY, REMOVED_ENTITY -> false;
            // Its placeholders cannot show the order of parts that are missing.
            case ORDER -> incomplete;
            case COMPONENT ->
                !change.component().equals(SharedObjects.NAME)
                        && Objects.requireNonNull(node).components().containsKey(change.component());
            case NAME, PARENT, REMOVED_COMPONENT, FIELD ->
                MapOrder.isEqualInOrder(
                                changed.components().get(change.component()),
                                Objects.requireNonNull(node).components().get(change.component()))
                        && changed.equals(node);
        };
        if (hidden) {
            held.add(given);
        }
    }

    /** An override of a field in a shared object, as a change to where that object is stored. */
    private PrefabOverride located(PrefabOverride change) {
        PrefabNode node = change.kind() == Kind.FIELD ? nodes.get(change.part()) : null;
        Value component = node == null ? null : node.components().get(change.component());
        if (component == null || change.path().steps().size() < 2 || !StoredValueNavigator.differsFromView(component)) {
            return change;
        }
        StoredValueNavigator.Location at = SharedOverrides.valuesOf(normalizer, nodes)
                .locate(
                        PrefabNode.inner(change.part()),
                        change.component(),
                        normalizer.present(change.component(), change.path()));
        return new PrefabOverride(
                Kind.FIELD,
                PrefabNode.bare(Objects.requireNonNull(at.holder())),
                at.component(),
                at.path(),
                change.value());
    }

    private void setAside(PrefabOverride change) {
        held.add(change);
        if (change.kind() != Kind.REMOVED_ENTITY && change.kind() != Kind.REMOVED_COMPONENT) {
            unused.add(change);
        }
    }

    private @Nullable PrefabNode added(PrefabOverride change) {
        PrefabNode node = PrefabNode.of(change.value());
        return nodes.containsKey(node.parent()) ? node : null;
    }

    private @Nullable PrefabNode changed(PrefabNode node, PrefabOverride change) {
        String type = change.component();
        Value value = change.value();
        return switch (change.kind()) {
            case ADDED_ENTITY -> null;
            case NAME -> new PrefabNode(node.id(), node.parent(), PrefabNode.optional(value), node.components());
            case PARENT ->
                node.parent() != null
                                && value instanceof Value.Ref ref
                                && PrefabNode.isInner(ref.target())
                                && nodes.containsKey(PrefabNode.bare(ref.target()))
                        ? new PrefabNode(node.id(), PrefabNode.bare(ref.target()), node.name(), node.components())
                        : null;
            case REMOVED_ENTITY -> node.parent() != null && removed.add(node.id()) ? node : null;
            case ORDER -> {
                if (!incomplete) {
                    orders.put(
                            node.id(),
                            value.asList().stream()
                                    .map(child -> child instanceof Value.Ref ref ? ref.target() : "")
                                    .toList());
                }
                yield node;
            }
            case REMOVED_COMPONENT -> node.with(type, null);
            case COMPONENT ->
                node.with(
                        type,
                        type.equals(SharedObjects.NAME)
                                ? SharedObjects.with(node.components().get(type), SharedObjects.entriesOf(value))
                                : value);
            case FIELD -> {
                Value old = node.components().get(type);
                old = old == null && type.equals(SharedObjects.NAME) ? SharedObjects.with(null, Map.of()) : old;
                yield old == null
                        ? null
                        : node.with(
                                type,
                                normalizer.canonical(
                                        type,
                                        normalizer.present(type, change.path()).set(old, value)));
            }
        };
    }

    /** A move that was fine once can close a cycle after the prefab has been rearranged. */
    private void breakCycles(List<PrefabOverride> changes) {
        Set<PrefabOverride> idle =
                held.stream().filter(change -> change.kind() == Kind.PARENT).collect(Collectors.toSet());
        List<PrefabOverride> moves = changes.stream()
                .filter(change -> change.kind() == Kind.PARENT && !idle.contains(change))
                .toList();
        if (!ParentLinks.cycles(moves.stream().map(PrefabOverride::part).toList(), this::parentOf)
                .isEmpty()) {
            for (PrefabOverride move : moves) {
                PrefabNode inherited = Objects.requireNonNull(base.get(move.part()));
                nodes.computeIfPresent(
                        move.part(),
                        (id, node) -> new PrefabNode(id, inherited.parent(), node.name(), node.components()));
                setAside(move);
            }
        }
    }

    /** Caches the answer for each ancestor that it visits. */
    private boolean isRemoved(String id, Map<String, Boolean> known) {
        List<String> way = new ArrayList<>();
        String at = id;
        for (; at != null && !removed.contains(at) && !known.containsKey(at); at = parentOf(at)) {
            way.add(at);
        }
        boolean gone = at != null && known.getOrDefault(at, true);
        way.forEach(part -> known.put(part, gone));
        return gone;
    }

    private @Nullable String parentOf(String id) {
        return Objects.requireNonNull(nodes.get(id)).parent();
    }
}
