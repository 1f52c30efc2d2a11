package dev.espalier.editor.panels.hierarchy;

import dev.espalier.ecs.internal.inspect.protocol.ReadMessages.EntityDetail;
import dev.espalier.ecs.internal.inspect.protocol.ReadMessages.PathStep;
import dev.espalier.ecs.patch.Edit;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.ToIntFunction;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Plans the edits that move several entities at once. Each edit's index assumes that the earlier edits are applied. */
final class EntityMovePlanner {
    /** A gap beyond any parent's last child. */
    static final int END = Integer.MAX_VALUE;

    private EntityMovePlanner() {}

    /** The entities that have no ancestor among the others, in tree order. The other methods take this list. */
    static List<EntityDetail> topmost(List<EntityDetail> entities) {
        Set<String> all = entities.stream().map(EntityDetail::entity).collect(Collectors.toSet());
        return entities.stream()
                .filter(entity -> entity.path().stream()
                        .limit(entity.path().size() - 1)
                        .noneMatch(step -> all.contains(step.entity())))
                .sorted(Comparator.comparing(
                        entity ->
                                entity.path().stream().mapToInt(PathStep::index).toArray(),
                        Arrays::compare))
                .toList();
    }

    static int index(EntityDetail entity) {
        return entity.path().get(entity.path().size() - 1).index();
    }

    /** Puts the entities before the child that now has the index {@code gap}; no edits if they are there already. */
    static List<Edit> to(List<EntityDetail> entities, @Nullable String parent, int gap) {
        List<Edit> edits = new ArrayList<>();
        int next = gap;
        for (EntityDetail entity : entities) {
            // Moving an entity from before the gap lowers the gap's index.
            boolean before = Objects.equals(entity.parent(), parent) && index(entity) < gap;
            edits.add(Edit.reparent(entity.entity(), parent, before ? next - 1 : next++));
        }
        return isRunAt(entities, parent, gap) ? List.of() : edits;
    }

    private static boolean isRunAt(List<EntityDetail> entities, @Nullable String parent, int gap) {
        if (entities.isEmpty() || !entities.stream().allMatch(entity -> Objects.equals(entity.parent(), parent))) {
            return false;
        }
        int first = index(entities.get(0));
        int end = index(entities.get(entities.size() - 1)) + 1;
        return end - first == entities.size() && gap >= first && gap <= end;
    }

    /** Moves each one place up, unless it is first or stuck behind one that is. */
    static List<Edit> up(List<EntityDetail> entities) {
        return shift(entities, -1, entity -> 0);
    }

    static List<Edit> down(List<EntityDetail> entities, ToIntFunction<EntityDetail> siblings) {
        return shift(reversed(entities), 1, entity -> siblings.applyAsInt(entity) - 1);
    }

    private static List<Edit> shift(List<EntityDetail> entities, int step, ToIntFunction<EntityDetail> edge) {
        List<Edit> edits = new ArrayList<>();
        Map<String, Integer> stuck = new HashMap<>();
        for (EntityDetail entity : entities) {
            String parent = String.valueOf(entity.parent());
            if (index(entity) == edge.applyAsInt(entity) - step * stuck.getOrDefault(parent, 0)) {
                stuck.merge(parent, 1, Integer::sum);
            } else {
                edits.add(Edit.reparent(entity.entity(), entity.parent(), index(entity) + step));
            }
        }
        return edits;
    }

    /** Puts each right after its parent. Going backwards keeps the indices of those still to move. */
    static List<Edit> out(List<EntityDetail> entities) {
        List<Edit> edits = new ArrayList<>();
        for (EntityDetail entity : reversed(entities)) {
            List<PathStep> path = entity.path();
            if (path.size() > 1) {
                String grandparent = path.size() > 2 ? path.get(path.size() - 3).entity() : null;
                edits.add(Edit.reparent(
                        entity.entity(), grandparent, path.get(path.size() - 2).index() + 1));
            }
        }
        return edits;
    }

    /** Splits the entities into runs of neighbouring siblings. */
    static List<List<EntityDetail>> runs(List<EntityDetail> entities) {
        List<List<EntityDetail>> runs = new ArrayList<>();
        EntityDetail last = null;
        for (EntityDetail entity : entities) {
            if (last == null || !Objects.equals(last.parent(), entity.parent()) || index(last) + 1 != index(entity)) {
                runs.add(new ArrayList<>());
            }
            runs.get(runs.size() - 1).add(entity);
            last = entity;
        }
        return runs;
    }

    private static List<EntityDetail> reversed(List<EntityDetail> entities) {
        List<EntityDetail> reversed = new ArrayList<>(entities);
        Collections.reverse(reversed);
        return reversed;
    }
}
