package dev.espalier.ecs.internal.patch;

import dev.espalier.ecs.error.EcsException;
import dev.espalier.ecs.internal.access.EditedObject;
import dev.espalier.ecs.internal.access.EditedObjects;
import dev.espalier.ecs.internal.access.PoolAccess;
import dev.espalier.ecs.internal.access.TombstoneStore.Trace;
import dev.espalier.ecs.internal.access.WorldAccess;
import dev.espalier.ecs.internal.access.WorldLookup;
import dev.espalier.ecs.internal.core.world.LocalWorld;
import dev.espalier.ecs.patch.Edit;
import dev.espalier.reflect.internal.mapping.CollectionEditor;
import dev.espalier.reflect.internal.mapping.ObjectPathAccess;
import dev.espalier.reflect.internal.mapping.ObjectSite;
import dev.espalier.reflect.internal.values.ItemEdit;
import dev.espalier.reflect.value.FieldPath;
import dev.espalier.reflect.value.ValueException;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** A change to one item of a game's collection. Undoing it leaves the other items as they are at that time. */
record CollectionItemChange(
        long entity,
        PoolAccess pool,
        FieldPath path,
        ItemEdit.Splice<Object> done,
        @Nullable EditedObject holder) implements UndoTombstone {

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
        WorldAccess world = journal.world();
        Object before = ObjectPathAccess.get(world.modelOf(pool), pool.raw(entity), path);
        journal.onRollback(pool.remember(entity, path));
        Object after = editor.result();
        store(world, pool, entity, path, after);
        EditedObjects edited = world.tombstones().editedObjects();
        edited.follow(before, after);
        journal.onRollback(() -> edited.follow(after, Objects.requireNonNull(before)));
        return new CollectionItemChange(entity, pool, path, done, EditedObject.ofItems(world, pool, entity, path));
    }

    static void store(WorldAccess world, PoolAccess pool, long entity, FieldPath path, @Nullable Object part) {
        Object before = pool.raw(entity);
        Object after = ObjectPathAccess.set(world.modelOf(pool), before, path, part);
        if (after != before) {
            pool.putRaw(entity, after);
        } else {
            announce(world, pool, entity);
        }
    }

    /** Tells Espalier's pools of a write inside a component. Another engine would take it for a new component. */
    static void announce(WorldAccess world, PoolAccess pool, long entity) {
        if (world instanceof LocalWorld) {
            pool.putRaw(entity, pool.raw(entity));
        }
    }

    @Override
    public List<Trace> traces() {
        return List.of(new Trace.Written(entity, pool, path));
    }

    @Override
    public Edit restore(PatchJournal journal) {
        WorldAccess world = journal.world();

        WorldLookup.entityOrGlobals(world, WorldLookup.text(entity));
        ObjectSite moved = holder == null || holder.isInPlace() ? null : holder.site();
        CollectionEditor editor = moved == null ? editorAt(world, pool, entity, path) : moved.editor();
        String place = WorldLookup.describe(world.tree(), entity, pool.type().shortName(), path);
        if (editor == null) {
            throw new EcsException(EcsException.Reason.NO_SUCH_FIELD, place + " no longer holds a collection");
        }
        try {
            ItemEdit.Splice<Object> back = editor.undo(done);
            if (moved == null) {
                return journal.tokenFor(make(journal, pool, entity, path, editor, back));
            }
            journal.onRollback(moved.remember());
            moved.set(editor.result());
            return journal.tokenFor(new CollectionItemChange(entity, pool, path, back, holder));
        } catch (ValueException e) {
            throw new EcsException(EcsException.Reason.BAD_VALUE, place + ": " + e.problem(), e);
        }
    }
}
