package dev.espalier.ecs.internal.feature.prefabs;

import dev.espalier.reflect.schema.Schema;
import dev.espalier.reflect.value.FieldPath;
import dev.espalier.reflect.value.Value;
import dev.espalier.reflect.value.ValueException;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * What a prefab gives its instances, with the prefabs nested in it expanded. Asset paths are relative to its file.
 *
 * @param nodes the root, and then the others with parents before children
 * @param holder whether the root was generated to hold a file's several roots
 * @param incomplete whether its file, or that of a prefab in it, could not be read
 * @param nestedRoots by the id of each instance in it, the id that its root has in its own prefab
 */
public record PrefabTemplate(
        List<PrefabNode> nodes, Schema types, boolean holder, boolean incomplete, Map<String, String> nestedRoots) {
    public static final Schema NO_TYPES = Schema.of(List.of());

    /** The placeholder for a prefab whose file could not be read. */
    public static final PrefabTemplate MISSING =
            new PrefabTemplate(List.of(new PrefabNode("", null, null, Map.of())), NO_TYPES, true, true);

    public PrefabTemplate {
        nodes = List.copyOf(nodes);
        Set<String> seen = new HashSet<>();
        for (PrefabNode node : nodes) {
            boolean placed = seen.isEmpty() ? node.parent() == null : seen.contains(node.parent());
            if (!placed || !seen.add(node.id())) {
                throw new ValueException(FieldPath.root(), "the entity " + Value.of(node.id()) + " is out of place");
            }
        }
        if (nodes.isEmpty()) {
            throw new ValueException(FieldPath.root(), "a prefab needs a root");
        }
    }

    public PrefabTemplate(List<PrefabNode> nodes, Schema types, boolean holder, boolean incomplete) {
        this(nodes, types, holder, incomplete, Map.of());
    }

    public PrefabTemplate with(List<PrefabNode> newNodes, Schema newTypes) {
        return new PrefabTemplate(newNodes, newTypes, holder, incomplete, nestedRoots);
    }

    /** The template of a file's entities, given parents first. Unless they have one root, it gets a holder. */
    public static PrefabTemplate ofFile(List<PrefabNode> entities, Schema types, boolean incomplete) {
        if (entities.stream().filter(node -> node.parent() == null).count() == 1) {
            return new PrefabTemplate(entities, types, false, incomplete);
        }
        Set<String> taken = entities.stream().map(PrefabNode::id).collect(Collectors.toSet());
        String top = "";
        while (taken.contains(top)) {
            top += "~";
        }
        List<PrefabNode> all = new ArrayList<>(List.of(new PrefabNode(top, null, null, Map.of())));
        for (PrefabNode node : entities) {
            all.add(node.parent() == null ? new PrefabNode(node.id(), top, node.name(), node.components()) : node);
        }
        return new PrefabTemplate(all, types, true, incomplete);
    }

    /** Reads what {@link #toValue} wrote; throws {@link ValueException} otherwise. */
    public static PrefabTemplate of(Value stored) {
        Value.Struct it = stored.asStruct();
        return new PrefabTemplate(
                it.get("entities").asList().stream().map(PrefabNode::of).toList(),
                Schema.fromValue(it.get("types")),
                it.get("holder").asBoolean(),
                it.get("incomplete").asBoolean(),
                PrefabRootChange.readRoots(it.get(PrefabRootChange.NESTED_KEY)));
    }

    public Value toValue() {
        Value.Struct all = Value.struct()
                .put("holder", holder)
                .put("incomplete", incomplete)
                .put("types", types.toValue())
                .put(
                        "entities",
                        Value.items(nodes.stream().map(PrefabNode::toValue).toList()))
                .build();
        return nestedRoots.isEmpty()
                ? all
                : all.with(PrefabRootChange.NESTED_KEY, PrefabRootChange.writeRoots(nestedRoots));
    }

    public String root() {
        return nodes.get(0).id();
    }

    /** Whether it is only a placeholder for a prefab whose file could not be read. */
    public boolean isPlaceholder() {
        return incomplete
                && holder
                && nodes.stream().allMatch(node -> node.components().isEmpty() && node.name() == null);
    }

    /** A part's component, by any name of its type; null if there is none. */
    public @Nullable Value component(String part, String type) {
        String name = new ComponentNormalizer(types).fullName(type);
        return nodes.stream()
                .filter(node -> node.id().equals(part))
                .findFirst()
                .map(node -> node.components().get(name))
                .orElse(null);
    }

    public Set<String> ids() {
        return nodes.stream().map(PrefabNode::id).collect(Collectors.toSet());
    }

    /**
     * Returns a copy with an empty entity for each of these ids that it lacks, so that what points at them is not lost.
     */
    public PrefabTemplate withStandIns(Collection<String> wanted) {
        Set<String> ids = ids();
        List<PrefabNode> all = new ArrayList<>(nodes);
        wanted.stream()
                .filter(id -> !ids.contains(id))
                .distinct()
                .forEach(id -> all.add(new PrefabNode(id, root(), null, Map.of())));
        return with(all, types);
    }
}
