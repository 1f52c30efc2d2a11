package dev.espalier.ecs.internal.patch;

import dev.espalier.ecs.error.EcsException;
import dev.espalier.ecs.internal.access.EditedObject;
import dev.espalier.ecs.internal.access.PoolAccess;
import dev.espalier.ecs.internal.access.TombstoneStore.Trace;
import dev.espalier.ecs.patch.Edit;
import dev.espalier.reflect.internal.mapping.ObjectSite;
import dev.espalier.reflect.value.FieldPath;
import dev.espalier.reflect.value.ValueException;
import java.util.List;

/** What a write replaced in an object inside a component. It goes back into that object, wherever that is by then. */
record NestedFieldChange(long entity, PoolAccess pool, FieldPath path, EditedObject holder, Runnable back)
        implements UndoTombstone {

    /** Records what the place holds now. */
    static NestedFieldChange before(long entity, PoolAccess pool, FieldPath path, EditedObject holder) {
        return new NestedFieldChange(entity, pool, path, holder, holder.site().remember());
    }

    @Override
    public List<Trace> traces() {
        return List.of(new Trace.Written(entity, pool, path));
    }

    @Override
    public Edit restore(PatchJournal journal) {
        ObjectSite site = holder.site();
        // What was remembered has the position of its time.
        if (!holder.place().then(site.path()).equals(path)) {
            throw EditedObject.replaced(journal.world(), pool, entity, path);
        }
        try {
            Runnable again = site.remember();
            back.run();
            journal.onRollback(again);
            holder.noteItem();
            CollectionItemChange.announce(journal.world(), pool, entity);
            return journal.tokenFor(new NestedFieldChange(entity, pool, path, holder, again));
        } catch (ValueException e) {
            throw EditArguments.refused(EcsException.Reason.BAD_VALUE, journal.world(), entity, pool, path, e);
        }
    }
}
