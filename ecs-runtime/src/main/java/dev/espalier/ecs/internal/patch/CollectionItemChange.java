package dev.espalier.ecs.internal.patch;

import dev.espalier.ecs.error.EcsException;
import dev.espalier.ecs.internal.access.PoolAccess;
import dev.espalier.ecs.internal.access.TombstoneStore.Trace;
import dev.espalier.ecs.internal.access.WorldAccess;
import dev.espalier.ecs.internal.access.WorldLookup;
import dev.espalier.ecs.internal.core.world.LocalWorld;
import dev.espalier.ecs.patch.Edit;
import dev.espalier.reflect.internal.mapping.CollectionEditor;
import dev.espalier.reflect.internal.mapping.ObjectPathAccess;
import dev.espalier.reflect.internal.values.ItemEdit;
import dev.espalier.reflect.value.FieldPath;
import dev.espalier.reflect.value.ValueException;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A change to one item of a game's collection. Undoing it leaves the other items as they are at that time. */
record CollectionItemChange(long entity, PoolAccess pool, FieldPath path, ItemEdit.Splice<Object> done)
        implements UndoTombstone {

    /** Null unless the component has a class, and a collection at this path. Refuses an entity that is gone. */
    static @Nullable CollectionEditor editorAt(WorldAccess world, PoolAccess pool, long entity, FieldPath path) {
        WorldLookup.entityOrGlobals(world, WorldLookup.text(entity));
        return pool.javaType() == null ? null : ObjectPathAccess.editor(world.modelOf(pool), pool.raw(entity), path);
    }

    /** Stores the collection editor's content in the component. */
    static CollectionItemChange make(
            PatchJournal journal,
            PoolAccess pool,
            long entity,
            FieldPath path,
            CollectionEditor editor,
            ItemEdit.Splice<Object> done) {
        journal.onRollback(pool.remember(entity, path));
        store(journal.world(), pool, entity, path, editor.result());
        return new CollectionItemChange(entity, pool, path, done);
    }

    static void store(WorldAccess world, PoolAccess pool, long entity, FieldPath path, @Nullable Object part) {
        Object before = pool.raw(entity);
        Object after = ObjectPathAccess.set(world.modelOf(pool), before, path, part);
        // Espalier's pools are notified of a write this way. Another engine would treat it as a new component.
        if (after != before || world instanceof LocalWorld) {
            pool.putRaw(entity, after);
        }
    }

    @Override
    public List<Trace> traces() {
        return List.of(new Trace.Written(entity, pool, path));
    }

    @Override
    public Edit restore(PatchJournal journal) {
        WorldAccess world = journal.world();

        CollectionEditor editor = editorAt(world, pool, entity, path);
        String place = WorldLookup.describe(world.tree(), entity, pool.type().shortName(), path);
        if (editor == null) {
            throw new EcsException(EcsException.Reason.NO_SUCH_FIELD, place + " no longer holds a collection");
        }
        try {
            return journal.tokenFor(make(journal, pool, entity, path, editor, editor.undo(done)));
        } catch (ValueException e) {
            throw new EcsException(EcsException.Reason.BAD_VALUE, place + ": " + e.problem(), e);
        }
    }
}
