package dev.espalier.editor.game.play;

import dev.espalier.ecs.internal.access.PoolAccess;
import dev.espalier.ecs.internal.access.WorldAccess;
import dev.espalier.ecs.internal.feature.clusters.EntityUnloader;
import dev.espalier.ecs.internal.inspect.diff.EntityChange;
import dev.espalier.ecs.internal.inspect.diff.SceneContents;
import dev.espalier.ecs.internal.inspect.reload.SceneChangeReplay;
import dev.espalier.ecs.internal.patch.PatchApplier;
import dev.espalier.ecs.patch.Edit;
import dev.espalier.reflect.internal.values.HandleBits;
import dev.espalier.reflect.internal.values.TypeNames;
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
final class UnloadedEntityEditor {
    private UnloadedEntityEditor() {}

    /** The contents, in which an unloaded entity has all its components as well as its marker. */
    static SceneContents read(WorldAccess world) {
        Map<String, Long> unloaded = inMemory(world);
        apply(world, "load", unloaded.values());
        try {
            return SceneContents.of(world)
                    .with(unloaded.keySet().stream()
                            .<EntityChange>map(id -> new EntityChange.ComponentAdded(
                                    id,
                                    TypeNames.ENTITY_UNLOADED,
                                    Value.struct().build()))
                            .toList());
        } finally {
            apply(world, "unload", unloaded.values());
        }
    }

    /** Applies changes to what {@link #read} returned, and returns the edits that undo them. */
    static List<Edit> change(WorldAccess world, URI file, SceneContents wanted, List<EntityChange> changes) {
        Map<String, Long> unloaded = inMemory(world);
        Map<String, Long> handles = SceneContents.handlesOf(world);
        Map<String, Long> afterwards = new LinkedHashMap<>(unloaded);
        List<EntityChange> others = new ArrayList<>();
        for (EntityChange change : changes) {
            if (!(change instanceof EntityChange.OfComponent mark
                    && mark.component().equals(TypeNames.ENTITY_UNLOADED))) {
                others.add(change);
            } else if (change instanceof EntityChange.ComponentRemoved) {
                afterwards.remove(change.id());
            } else if (handles.containsKey(change.id())) {
                afterwards.put(change.id(), handles.get(change.id()));
            }
        }
        List<Edit> undo = new ArrayList<>(apply(world, "load", unloaded.values()));
        try {
            undo.addAll(0, SceneChangeReplay.inFile(world, file, wanted, others).undo());
        } catch (RuntimeException refused) {
            PatchApplier.apply(world, undo);
            throw refused;
        }
        undo.addAll(0, apply(world, "unload", afterwards.values()));
        return undo;
    }

    private static Map<String, Long> inMemory(WorldAccess world) {
        PoolAccess marks = EntityUnloader.pool(world, TypeNames.ENTITY_UNLOADED);
        PoolAccess evicted = EntityUnloader.pool(world, TypeNames.ENTITY_EVICTED);
        Map<String, Long> found = new LinkedHashMap<>(marks.size() == 0 ? Map.of() : SceneContents.handlesOf(world));
        found.values().removeIf(entity -> !marks.has(entity) || evicted.has(entity));
        return found;
    }

    private static List<Edit> apply(WorldAccess world, String op, Collection<Long> entities) {
        List<Value> alive = entities.stream()
                .filter(world.entities()::isAlive)
                .map(entity -> Value.of(HandleBits.text(entity)))
                .toList();
        Value edit =
                Value.struct().put("op", op).put("entities", Value.items(alive)).build();
        return alive.isEmpty()
                ? List.of()
                : PatchApplier.apply(world, List.of(Edit.fromValue(edit))).undo();
    }
}
