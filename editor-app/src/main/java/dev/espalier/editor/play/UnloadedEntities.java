package dev.espalier.editor.play;

import dev.espalier.ecs.internal.access.PoolAccess;
import dev.espalier.ecs.internal.access.WorldAccess;
import dev.espalier.ecs.internal.cluster.Unloading;
import dev.espalier.ecs.internal.diff.Change;
import dev.espalier.ecs.internal.diff.Contents;
import dev.espalier.ecs.internal.patch.Patcher;
import dev.espalier.ecs.internal.sync.Replay;
import dev.espalier.ecs.patch.Edit;
import dev.espalier.reflect.internal.tree.Handles;
import dev.espalier.reflect.value.Value;
import java.net.URI;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * Reads and changes a file whose entities may be unloaded. A game loads such a cluster and the user edits it there, so
 * the components that are set aside must take part. On the world's thread.
 */
final class UnloadedEntities {
    private UnloadedEntities() {}

    /** The contents, in which an unloaded entity has all its components as well as its marker. */
    static Contents read(WorldAccess world) {
        Map<String, Long> unloaded = inMemory(world);
        apply(world, "load", unloaded.values());
        try {
            return Contents.of(world)
                    .with(unloaded.keySet().stream()
                            .<Change>map(id -> new Change.ComponentAdded(
                                    id, Unloading.MARK, Value.struct().build()))
                            .toList());
        } finally {
            apply(world, "unload", unloaded.values());
        }
    }

    /** Applies changes to what {@link #read} returned, and returns the edits that undo them. */
    static List<Edit> change(WorldAccess world, URI file, Contents wanted, List<Change> changes) {
        Map<String, Long> unloaded = inMemory(world);
        Map<String, Long> handles = Contents.handlesOf(world);
        Map<String, Long> afterwards = new LinkedHashMap<>(unloaded);
        List<Change> others = new ArrayList<>();
        for (Change change : changes) {
            if (!(change instanceof Change.OfComponent mark && mark.component().equals(Unloading.MARK))) {
                others.add(change);
            } else if (change instanceof Change.ComponentRemoved) {
                afterwards.remove(change.id());
            } else if (handles.containsKey(change.id())) {
                afterwards.put(change.id(), handles.get(change.id()));
            }
        }
        List<Edit> undo = new ArrayList<>(apply(world, "load", unloaded.values()));
        try {
            undo.addAll(0, Replay.inFile(world, file, wanted, others).undo());
        } catch (RuntimeException refused) {
            Patcher.apply(world, undo);
            throw refused;
        }
        undo.addAll(0, apply(world, "unload", afterwards.values()));
        return undo;
    }

    private static Map<String, Long> inMemory(WorldAccess world) {
        PoolAccess marks = Unloading.pool(world, Unloading.MARK);
        PoolAccess evicted = Unloading.pool(world, Unloading.EVICTED);
        Map<String, Long> found = new LinkedHashMap<>(marks.size() == 0 ? Map.of() : Contents.handlesOf(world));
        found.values().removeIf(entity -> !marks.has(entity) || evicted.has(entity));
        return found;
    }

    private static List<Edit> apply(WorldAccess world, String op, Collection<Long> entities) {
        List<Value> alive = entities.stream()
                .filter(world.entities()::isAlive)
                .map(entity -> Value.of(Handles.text(entity)))
                .toList();
        Value edit =
                Value.struct().put("op", op).put("entities", Value.items(alive)).build();
        return alive.isEmpty()
                ? List.of()
                : Patcher.apply(world, List.of(Edit.fromValue(edit))).undo();
    }
}
