package dev.espalier.ecs.internal.instance;

import dev.espalier.ecs.internal.access.Lookup;
import dev.espalier.ecs.internal.access.PoolAccess;
import dev.espalier.ecs.internal.access.WorldAccess;
import dev.espalier.ecs.internal.cluster.Unloading;
import dev.espalier.ecs.internal.patch.Patcher;
import dev.espalier.ecs.internal.prefab.Change;
import dev.espalier.ecs.internal.prefab.Link;
import dev.espalier.ecs.internal.prefab.Node;
import dev.espalier.ecs.internal.prefab.PrefabNotes;
import dev.espalier.ecs.internal.prefab.RootChange;
import dev.espalier.ecs.internal.prefab.Template;
import dev.espalier.ecs.patch.Edit;
import dev.espalier.ecs.patch.PatchResult;
import dev.espalier.reflect.internal.tree.Handles;
import dev.espalier.reflect.internal.tree.Trees;
import dev.espalier.reflect.schema.FieldDef;
import dev.espalier.reflect.schema.Kind;
import dev.espalier.reflect.value.FieldPath;
import dev.espalier.reflect.value.Value;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * The first step of following prefabs that have another root. An instance's root entity stays its root, so the part that
 * it was gets a new entity, and a part that has become a root gives up its own. References go where their parts do.
 */
final class RootMoves {
    /** @param entity the former root's new entity: its label, and once it is made its handle */
    private record Move(List<Change> changes, @Nullable String entity, String part) {}

    private final WorldAccess world;
    private final Instances instances;
    private final Map<Long, Move> moves = new HashMap<>();
    private final List<Edit> edits = new ArrayList<>();
    /** By a handle, how an edit names the entity that takes its place. */
    private final Map<String, String> successors = new HashMap<>();

    RootMoves(Instances instances) {
        this.world = instances.world;
        this.instances = instances;
    }

    void add(Instance instance, Template next, PrefabNotes notes) {
        Map<String, Long> parts = instance.parts().entities();
        String root = Handles.text(instance.root());
        String saved = instance.savedRoot(next);
        Map<String, String> aliases = new HashMap<>(notes.aliases());
        aliases.keySet().retainAll(parts.keySet());
        if (saved.equals(next.root())
                && aliases.isEmpty()
                && !instance.link().template().isPlaceholder()) {
            return;
        }
        List<Change> changes = instance.differences().changes();
        for (Map.Entry<String, String> alias : aliases.entrySet()) {
            changes = RootChange.renamed(changes, alias.getKey(), alias.getValue());
            replace(parts.get(alias.getKey()), parts.get(alias.getValue()));
        }
        replace(parts.get(next.root()), instance.root());
        String label = !saved.equals(next.root()) && next.ids().contains(saved) ? root + "/" + saved : null;
        if (label != null) {
            edits.add(Edit.create(label, null, root, Value.struct().build()));
            edits.addAll(Instance.mark(instances, "$" + label, saved));
            Arrays.stream(instances.source.children(instance.root()))
                    .filter(child -> !instance.parts().contains(child))
                    .forEach(child -> edits.add(Edit.reparent(Handles.text(child), "$" + label)));
            successors.put(root, "$" + label);
        }
        moves.put(instance.root(), new Move(changes, label, saved));
    }

    private void replace(@Nullable Long old, @Nullable Long successor) {
        if (old != null && successor != null && !old.equals(successor)) {
            successors.put(Handles.text(old), Handles.text(successor));
        }
    }

    /** Makes the new entities and moves the references, as one patch. Reads the whole world if any has to move. */
    PatchResult apply() {
        if (!successors.isEmpty()) {
            world.pools().forEach(pool -> Unloading.entities(pool).forEach(entity -> retarget(pool, entity)));
            world.globals().forEach(global -> retarget(global, WorldAccess.GLOBALS));
        }
        PatchResult result = Patcher.apply(world, edits);
        successors.replaceAll((old, name) -> result.created().getOrDefault(name.substring(1), name));
        moves.replaceAll((root, move) -> new Move(
                move.changes(), move.entity() == null ? null : result.created().get(move.entity()), move.part()));
        return result;
    }

    private void retarget(PoolAccess pool, long entity) {
        Value before = pool.read(entity);
        Set<FieldPath> places = new LinkedHashSet<>();
        Trees.walk(before, (path, part) -> {
            if (part instanceof Value.Ref ref && successors.containsKey(ref.target())) {
                // A set or a map may be in another order afterwards, so a list is written whole.
                places.add(new FieldPath(path.steps().stream()
                        .takeWhile(FieldPath.Key.class::isInstance)
                        .toList()));
            }
        });
        if (places.isEmpty()) {
            return;
        }
        Value after = Trees.mapRefs(before, ref -> new Value.Ref(successors.getOrDefault(ref.target(), ref.target())));
        String component = Lookup.nameOf(world.schema(), pool);
        Kind kind = new Kind.Named(pool.type().name());
        if (places.stream()
                .anyMatch(place -> place.isRoot()
                        || world.schema().placeOf(kind, before, place).fields().stream()
                                .anyMatch(FieldDef::isReadOnly))) {
            edits.add(Edit.put(Lookup.text(entity), component, after));
        } else {
            places.forEach(place -> edits.add(Edit.set(Lookup.text(entity), component, place, place.get(after))));
        }
    }

    /** After {@link #apply}, the edits that make an instance follow; null if it had nothing to move. */
    @Nullable
    List<Edit> follow(Instance instance, Link next) {
        Move move = moves.get(instance.root());
        if (move == null) {
            return null;
        }
        List<Change> changes = move.changes().stream()
                .map(change -> change.mapRefs(key -> new Value.Ref(
                        Node.isOuter(key) ? Node.outer(successors.getOrDefault(Node.bare(key), Node.bare(key))) : key)))
                .toList();
        return instance.become(
                next, changes, move.entity() == null ? Map.of() : Map.of(Handles.parse(move.entity()), move.part()));
    }
}
