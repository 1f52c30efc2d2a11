package dev.espalier.ecs.internal.feature.prefabs.instance;

import dev.espalier.ecs.internal.core.binding.SharedObjects;
import dev.espalier.ecs.internal.feature.prefabs.ComponentNormalizer;
import dev.espalier.ecs.internal.feature.prefabs.InstanceParts;
import dev.espalier.ecs.internal.feature.prefabs.OverrideFinder;
import dev.espalier.ecs.internal.feature.prefabs.PrefabNode;
import dev.espalier.ecs.internal.feature.prefabs.PrefabOverlay;
import dev.espalier.ecs.internal.patch.StoreEditBuilder;
import dev.espalier.ecs.patch.Edit;
import dev.espalier.reflect.internal.values.HandleBits;
import dev.espalier.reflect.internal.values.ValueTrees;
import dev.espalier.reflect.internal.values.kinds.MapOrder;
import dev.espalier.reflect.schema.FieldDef;
import dev.espalier.reflect.schema.Kind;
import dev.espalier.reflect.value.FieldPath;
import dev.espalier.reflect.value.Value;
import dev.espalier.reflect.value.ValueException;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Deque;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** Computes the edits that make some entities match a prefab overlay. Whatever already matches is left alone. */
public final class InstanceEditPlanner {
    private final ComponentNormalizer normalizer;
    private final Map<String, Long> entities;
    private final InstanceParts.State actual;
    private final PrefabOverlay target;
    private final String root;
    private final Map<String, List<PrefabNode>> children = new HashMap<>();
    private final Map<String, String> labels = new LinkedHashMap<>();
    private final List<Edit> edits = new ArrayList<>();
    private final boolean game;
    private final StoreEditBuilder store = new StoreEditBuilder();
    private boolean stores;

    /** @param entities by inner id, the root first; it is 0 where it stands for a world's roots */
    public InstanceEditPlanner(
            ComponentNormalizer normalizer,
            Map<String, Long> entities,
            InstanceParts.State actual,
            PrefabOverlay target,
            boolean game) {
        this.game = game;
        this.normalizer = normalizer;
        this.entities = entities;
        this.actual = actual;
        this.target = target;
        this.root = entities.keySet().iterator().next();
        List<PrefabNode> topDown = topDown();
        topDown.forEach(this::place);
        dropParts();
        for (PrefabNode node : topDown) {
            order(node.id());
            PrefabNode before = actual.nodes().get(node.id());
            if (!Objects.equals(node.name(), before == null ? null : before.name())) {
                edits.add(Edit.rename(entity(node.id()), node.name()));
            }
            components(node, before == null ? Map.of() : before.components());
        }
        actual.nodes().values().stream()
                .filter(node -> game && !target.nodes().containsKey(node.id()))
                .forEach(node -> node.components().forEach((type, value) -> isStored(node.id(), type, value, null)));
        if (stores) {
            edits.add(store.toEdit());
        }
    }

    public List<Edit> edits() {
        return edits;
    }

    /** By inner id, the labels of the entities that the edits create. */
    public Map<String, String> created() {
        return labels;
    }

    /** How an edit names a part. */
    String entity(String id) {
        Long entity = entities.get(id);
        return entity != null ? HandleBits.text(entity) : "$" + labels.get(id);
    }

    private @Nullable String parent(String id) {
        return Objects.equals(entities.get(id), HandleBits.NONE) ? null : entity(id);
    }

    private List<PrefabNode> topDown() {
        target.nodes().values().stream()
                .filter(node -> node.parent() != null)
                .forEach(node -> children.computeIfAbsent(node.parent(), first -> new ArrayList<>())
                        .add(node));
        List<PrefabNode> ordered = new ArrayList<>();
        Deque<PrefabNode> waiting =
                new ArrayDeque<>(List.of(Objects.requireNonNull(target.nodes().get(root))));
        while (!waiting.isEmpty()) {
            PrefabNode node = waiting.poll();
            ordered.add(node);
            waiting.addAll(children.getOrDefault(node.id(), List.of()));
        }
        return ordered;
    }

    private void place(PrefabNode node) {
        PrefabNode before = actual.nodes().get(node.id());
        if (node.parent() == null) {
            return;
        }
        if (before == null) {
            String label = entity(root) + "/" + node.id();
            labels.put(node.id(), label);
            edits.add(Edit.create(
                    label, null, parent(node.parent()), Value.struct().build()));
        } else if (!node.parent().equals(before.parent())) {
            edits.add(Edit.reparent(entity(node.id()), parent(node.parent())));
        }
    }

    /** What the instance added under a part outlives that part. */
    private void dropParts() {
        List<String> dropped = new ArrayList<>(entities.keySet());
        dropped.removeAll(target.nodes().keySet());
        dropped.forEach(id -> added(id).forEach(key -> edits.add(Edit.reparent(PrefabNode.bare(key), parent(root)))));
        Collections.reverse(dropped);
        dropped.forEach(id -> edits.add(Edit.destroy(entity(id))));
    }

    private List<String> added(String id) {
        return actual.children().getOrDefault(id, List.of()).stream()
                .filter(PrefabNode::isOuter)
                .toList();
    }

    private void order(String id) {
        List<String> wanted = new ArrayList<>();
        children.getOrDefault(id, List.of()).forEach(child -> wanted.add(PrefabNode.inner(child.id())));
        wanted.addAll(added(id));
        PrefabOverlay.reorder(wanted, UnaryOperator.identity(), target.orders().getOrDefault(id, List.of()));
        if (!wanted.equals(actual.children().getOrDefault(id, List.of()))) {
            for (int i = 0; i < wanted.size(); i++) {
                String key = wanted.get(i);
                edits.add(Edit.reparent(
                        PrefabNode.isInner(key) ? entity(PrefabNode.bare(key)) : PrefabNode.bare(key), parent(id), i));
            }
        }
    }

    private void components(PrefabNode node, Map<String, Value> before) {
        String entity = entity(node.id());
        before.keySet().stream()
                .filter(type -> !node.components().containsKey(type))
                .forEach(type -> {
                    if (!isStored(node.id(), type, before.get(type), null) || !type.equals(SharedObjects.NAME)) {
                        edits.add(Edit.remove(entity, type));
                    }
                });
        node.components().forEach((type, given) -> {
            Value old = before.get(type);
            Value value = normalizer.canonical(
                    type, normalizer.rewriteReferences(type, given, this::present, UnaryOperator.identity()));
            if (isStored(node.id(), type, old, value)) {
                return;
            }
            Map<FieldPath, Value> writes =
                    old == null ? Map.of(FieldPath.root(), value) : OverrideFinder.fields(normalizer, type, old, value);
            if (!writes.isEmpty() && !fits(type, value)) {
                // As a load would: the instance keeps what the prefab keeps.
                edits.add(Edit.fromValue(
                        Edit.put(entity, type, inWorld(value)).toValue().with("lenient", Value.of(true))));
            } else if (writes.keySet().stream()
                    .anyMatch(path -> old == null || path.isRoot() || isReadOnly(type, old, path))) {
                Edit put = Edit.put(entity, type, inWorld(value));
                edits.add(Edit.fromValue(put.toValue().with("untyped", Value.of(true))));
            } else {
                writes.forEach((path, part) -> edits.add(Edit.set(entity, type, path, inWorld(part))));
            }
        });
    }

    /**
     * In a game, adds a component that has shared objects or the like to the single edit that stores all such
     * components.
     */
    private boolean isStored(String id, String type, @Nullable Value old, @Nullable Value value) {
        if (!game || !StoreEditBuilder.isNeeded(type, old, value)) {
            return false;
        }
        store.add(entity(id), type, old == null ? null : inWorld(old), value == null ? null : inWorld(value));
        stores |= value != null && !MapOrder.isEqualInOrder(old, value);
        return true;
    }

    /** False for a value with a field that its type lacks, or with a part of another kind. */
    private boolean fits(String type, Value value) {
        try {
            var unused = normalizer.schema().conform(new Kind.Named(type), value);
            return true;
        } catch (ValueException misfit) {
            return false;
        }
    }

    private boolean isReadOnly(String type, Value whole, FieldPath path) {
        return normalizer.schema().placeOf(new Kind.Named(type), whole, path).fields().stream()
                .anyMatch(FieldDef::isReadOnly);
    }

    private Value present(String key) {
        boolean there =
                PrefabNode.isInner(key) ? target.nodes().containsKey(PrefabNode.bare(key)) : PrefabNode.isOuter(key);
        return there ? new Value.Ref(key) : Value.ofNull();
    }

    private Value inWorld(Value value) {
        return ValueTrees.mapRefs(
                value,
                ref -> new Value.Ref(
                        PrefabNode.isInner(ref.target())
                                ? entity(PrefabNode.bare(ref.target()))
                                : PrefabNode.bare(ref.target())));
    }
}
