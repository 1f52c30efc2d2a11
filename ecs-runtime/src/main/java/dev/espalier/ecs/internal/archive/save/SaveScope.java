package dev.espalier.ecs.internal.archive.save;

import dev.espalier.ecs.error.EcsException;
import dev.espalier.ecs.internal.access.HierarchyAccess;
import dev.espalier.ecs.internal.access.WorldAccess;
import dev.espalier.ecs.internal.access.WorldLookup;
import dev.espalier.reflect.internal.values.HandleBits;
import dev.espalier.reflect.schema.TypeDef;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.Deque;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * The entities and component types that a save includes.
 *
 * @param entities null for the whole world, with its globals and its free list
 * @param subtrees whether the entities' descendants are included
 * @param types the full names of the component types to save; null for all
 * @param keepOutside keeps references to live entities that are left out, for a paste into the same world
 */
public record SaveScope(
        @Nullable List<Long> entities,
        boolean subtrees,
        @Nullable Set<String> types,
        boolean keepOutside) {

    boolean takes(TypeDef type) {
        return types == null || types.contains(type.name());
    }

    /** The chosen entities, parents before children and siblings in order. */
    public long[] handles(WorldAccess world) {
        HierarchyAccess tree = world.tree();
        if (entities == null) {
            long[] roots = tree.children(HandleBits.NONE, 0, tree.childCount(HandleBits.NONE));
            return roots.length == world.entities().count() ? roots : WorldLookup.subtrees(tree, roots);
        }
        for (long entity : entities) {
            if (!world.entities().isAlive(entity)) {
                throw new EcsException(
                        EcsException.Reason.NO_SUCH_ENTITY,
                        "cannot save " + HandleBits.text(entity) + ": it is not alive");
            }
        }
        if (subtrees) {
            List<Long> tops = Arrays.stream(WorldLookup.topmost(tree, unboxed(entities)))
                    .boxed()
                    .toList();
            return WorldLookup.subtrees(tree, unboxed(inOrder(tree, tops)));
        }
        return unboxed(inOrder(tree, entities));
    }

    private static List<Long> inOrder(HierarchyAccess tree, List<Long> entities) {
        Map<Long, List<Long>> byParent = new LinkedHashMap<>();
        for (long entity : new LinkedHashSet<>(entities)) {
            byParent.computeIfAbsent(tree.parent(entity), parent -> new ArrayList<>())
                    .add(entity);
        }
        byParent.values().forEach(siblings -> siblings.sort(Comparator.comparingInt(tree::indexOf)));
        Set<Long> chosen = new HashSet<>(entities);
        Deque<Long> waiting = new ArrayDeque<>();
        byParent.forEach((parent, siblings) -> waiting.addAll(chosen.contains(parent) ? List.of() : siblings));
        List<Long> ordered = new ArrayList<>();
        while (!waiting.isEmpty()) {
            Long entity = waiting.pop();
            ordered.add(entity);
            List<Long> children = byParent.getOrDefault(entity, List.of());
            for (int i = children.size() - 1; i >= 0; i--) {
                waiting.push(children.get(i));
            }
        }
        return ordered;
    }

    private static long[] unboxed(List<Long> entities) {
        return entities.stream().mapToLong(Long::longValue).toArray();
    }
}
