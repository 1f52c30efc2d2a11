package dev.espalier.inspector.internal.engines.common;

import dev.espalier.ecs.error.EcsException;
import dev.espalier.ecs.internal.access.EntityAccess;
import dev.espalier.ecs.internal.access.EntityOrigin;
import dev.espalier.ecs.internal.access.SlotTable;
import dev.espalier.reflect.internal.values.HandleBits;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Another engine's entities, by handle. */
record ForeignSlots(EngineAdapter adapter, ForeignEntityTable entityTable, ChangeStager staging)
        implements EntityAccess {
    @Override
    public int count() {
        return entityTable.count();
    }

    @Override
    public boolean isAlive(long entity) {
        return entityTable.isAlive(entity);
    }

    @Override
    public long next(int slot) {
        return entityTable.handle(entityTable.next(slot));
    }

    @Override
    public long create() {
        int[] slot = new int[1];
        staging.edit(change -> slot[0] = change.create(adapter::reserve));
        return entityTable.handle(slot[0]);
    }

    @Override
    public long createCopyOf(long original) {
        if (!(adapter instanceof EntityCopier copier)) {
            return HandleBits.NONE;
        }
        int[] slot = new int[1];
        staging.edit(change -> slot[0] = change.create(() -> copier.reserveCopyOf(HandleBits.index(original))));
        return entityTable.handle(slot[0]);
    }

    @Override
    public void uncreate(long entity) {
        staging.edit(change -> {
            bury(entity);
            release(entity);
        });
    }

    @Override
    public void permitDelete(long entity) {
        adapter.permitDelete(HandleBits.index(entity));
    }

    @Override
    public void bury(long entity) {
        staging.edit(change -> {
            change.draft(HandleBits.index(entity));
            adapter.beforeDelete(HandleBits.index(entity));
            entityTable.bury(HandleBits.index(entity));
        });
    }

    @Override
    public void revive(long entity) {
        int slot = HandleBits.index(entity);
        staging.edit(change -> {
            StagedChange.Draft draft = entityTable.handle(slot) == entity ? change.draft(slot) : null;
            if (draft == null || (!draft.wasInGame && !draft.reserved && !adapter.isHeld(slot))) {
                throw new EcsException(
                        EcsException.Reason.EXPIRED,
                        HandleBits.text(entity) + " cannot come back: the game has reused it");
            }
            entityTable.revive(slot);
        });
    }

    @Override
    public void release(long entity) {
        int slot = HandleBits.index(entity);
        // The game may have reclaimed the slot, and undo may by now hold it for a later entity.
        if (entityTable.handle(slot) == entity) {
            staging.edit(change -> change.release(slot));
        }
    }

    @Override
    public SlotTable slots() {
        return entityTable.table();
    }

    @Override
    public Runnable loadSlots(SlotTable table) {
        throw new EcsException(
                EcsException.Reason.UNSUPPORTED, adapter.engine() + " numbers its own entities; graft the archive");
    }

    @Override
    public @Nullable EntityOrigin origin(long entity) {
        return entityTable.origin(HandleBits.index(entity));
    }

    @Override
    public void setOrigin(long entity, @Nullable EntityOrigin origin) {
        entityTable.setOrigin(HandleBits.index(entity), origin);
    }

    @Override
    public List<EntityOrigin.Load> loads() {
        return entityTable.loads();
    }
}
