package dev.espalier.ecs.internal.patch;

import dev.espalier.ecs.internal.access.EditedObject;
import dev.espalier.ecs.internal.access.PoolAccess;
import dev.espalier.ecs.internal.access.TombstoneStore.Trace;
import dev.espalier.ecs.internal.access.WorldAccess;
import dev.espalier.ecs.patch.Edit;
import dev.espalier.reflect.internal.mapping.CollectionEditor;
import dev.espalier.reflect.internal.mapping.ObjectPathAccess;
import dev.espalier.reflect.internal.mapping.ObjectSnapshot;
import dev.espalier.reflect.value.FieldPath;
import dev.espalier.reflect.value.ValueException;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What a write replaced in one value of a game's map. The entry is found again by its key, since a path names its position.
 *
 * @param inside the path from the entry
 */
record MapEntryChange(
        long entity,
        PoolAccess pool,
        FieldPath map,
        @Nullable Object entry,
        FieldPath inside,
        ObjectSnapshot old,
        @Nullable EditedObject holder)
        implements UndoTombstone {

    /** Records what is at a path now. Returns null if that lies inside a value, and so has no object of its own. */
    static @Nullable MapEntryChange before(
            WorldAccess world, PoolAccess pool, long entity, FieldPath map, @Nullable Object entry, FieldPath path) {
        FieldPath inside = new FieldPath(
                path.steps().subList(map.steps().size() + 1, path.steps().size()));
        try {
            return new MapEntryChange(
                    entity,
                    pool,
                    map,
                    entry,
                    inside,
                    ObjectPathAccess.remember(world.modelOf(pool), pool.raw(entity), path),
                    EditedObject.ofItems(world, pool, entity, map));
        } catch (ValueException noObject) {
            return null;
        }
    }

    @Override
    public List<Trace> traces() {
        return List.of(new Trace.Written(entity, pool, map));
    }

    @Override
    public Edit restore(PatchJournal journal) {
        WorldAccess world = journal.world();

        CollectionEditor editor = CollectionItemChange.editorAt(world, pool, entity, map);
        if (holder != null && !holder.isInPlace()) {
            throw EditedObject.replaced(world, pool, entity, holder.place());
        }
        int position = editor == null ? -1 : editor.positionOf(entry);
        FieldPath path = map.index(position).then(inside);
        MapEntryChange again = position < 0 ? null : before(world, pool, entity, map, entry, path);
        if (again == null) {
            // The game has removed the entry, so nothing of the edit is left.
            return journal.tokenFor(this);
        }
        journal.onRollback(pool.remember(entity, path));
        CollectionItemChange.store(world, pool, entity, path, old.restore());
        return journal.tokenFor(again);
    }
}
