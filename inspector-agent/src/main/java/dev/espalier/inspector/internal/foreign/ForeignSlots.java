package dev.espalier.inspector.internal.foreign;

import dev.espalier.ecs.error.EcsException;
import dev.espalier.ecs.internal.access.EntityAccess;
import dev.espalier.ecs.internal.access.Origin;
import dev.espalier.ecs.internal.access.SlotTable;
import dev.espalier.reflect.internal.tree.Handles;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Another engine's entities, by handle. */
record ForeignSlots(Adapter adapter, Roster roster, Staging staging) implements EntityAccess {
    @Override
    public int count() {
        return roster.count();
    }

    @Override
    public boolean isAlive(long entity) {
        return roster.isAlive(entity);
    }

    @Override
    public long next(int slot) {
        return roster.handle(roster.next(slot));
    }

    @Override
    public long create() {
        int[] slot = new int[1];
        staging.edit(change -> slot[0] = change.create());
        return roster.handle(slot[0]);
    }

    @Override
    public void uncreate(long entity) {
        staging.edit(change -> {
            bury(entity);
            release(entity);
        });
    }

    @Override
    public void bury(long entity) {
        staging.edit(change -> {
            change.draft(Handles.index(entity));
            roster.bury(Handles.index(entity));
        });
    }

    @Override
    public void revive(long entity) {
        int slot = Handles.index(entity);
        staging.edit(change -> {
            Change.Draft draft = change.draft(slot);
            if (!draft.wasInGame && !draft.reserved && !adapter.isHeld(slot)) {
                throw new EcsException(
                        EcsException.Reason.EXPIRED,
                        Handles.text(entity) + " cannot come back: the game has reused it");
            }
            roster.revive(slot);
        });
    }

    @Override
    public void release(long entity) {
        staging.edit(change -> change.release(Handles.index(entity)));
    }

    @Override
    public SlotTable slots() {
        return roster.table();
    }

    @Override
    public Runnable loadSlots(SlotTable table) {
        throw new EcsException(
                EcsException.Reason.UNSUPPORTED, adapter.engine() + " numbers its own entities; graft the archive");
    }

    @Override
    public @Nullable Origin origin(long entity) {
        return roster.origin(Handles.index(entity));
    }

    @Override
    public void setOrigin(long entity, @Nullable Origin origin) {
        roster.setOrigin(Handles.index(entity), origin);
    }

    @Override
    public List<Origin.Load> loads() {
        return roster.loads();
    }
}
