package dev.espalier.editor.scene.merge;

import dev.espalier.ecs.internal.core.hierarchy.ParentLinks;
import dev.espalier.ecs.internal.feature.prefabs.PrefabNode;
import dev.espalier.ecs.internal.feature.prefabs.PrefabTemplate;
import dev.espalier.reflect.value.Value;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The parts of one prefab instance, under the parents that its overrides give them. */
final class InstancePartTree {

    private final Map<String, PrefabNode> nodes = new LinkedHashMap<>();
    private final Map<String, String> parents = new HashMap<>();
    private final Map<String, List<String>> children = new HashMap<>();

    /** Without a template, only the parts that the instance moved are known. */
    InstancePartTree(@Nullable PrefabTemplate template, Value.Struct instance) {
        for (PrefabNode node : template == null ? List.<PrefabNode>of() : template.nodes()) {
            nodes.put(node.id(), node);
            if (node.parent() != null) {
                parents.put(node.id(), node.parent());
            }
        }
        String prefix = SceneTree.text(instance, SceneTree.ID) + "/";
        SceneTree.part(instance, OverrideFolding.KEY).fields().forEach((part, overrides) -> {
            if (overrides instanceof Value.Struct its && its.get(SceneTree.PARENT) instanceof Value.Ref parent) {
                parents.compute(
                        part,
                        (same, old) -> parent.target().startsWith(prefix)
                                ? parent.target().substring(prefix.length())
                                : null);
            }
        });
        parents.forEach((part, parent) ->
                children.computeIfAbsent(parent, first -> new ArrayList<>()).add(part));
    }

    @Nullable
    PrefabNode node(String part) {
        return nodes.get(part);
    }

    /** A part and its descendants. */
    Set<String> subtree(String top) {
        Set<String> found = new LinkedHashSet<>();
        Deque<String> waiting = new ArrayDeque<>(List.of(top));
        while (!waiting.isEmpty()) {
            String part = waiting.remove();
            if (found.add(part)) {
                waiting.addAll(children.getOrDefault(part, List.of()));
            }
        }
        return found;
    }

    /**
     * The parts of the cycle that following parents from a part leads back through; empty if there is no such cycle.
     */
    List<String> cycleThrough(String start) {
        return ParentLinks.cycles(List.of(start), parents::get).stream()
                .filter(cycle -> cycle.contains(start))
                .findFirst()
                .orElse(List.of());
    }
}
