package dev.espalier.ecs.internal.core.scan;

import dev.espalier.ecs.internal.core.storage.ComponentStore;
import dev.espalier.ecs.internal.core.storage.HookQueue;
import dev.espalier.ecs.internal.core.storage.PassGuard;
import dev.espalier.ecs.internal.core.storage.SlotAllocator;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A world's passes in progress, and what may change under them: an entity that one of them is at, and one that was
 * created during one. Finished passes are reused, so that iterating allocates nothing.
 */
public final class ActiveScans implements PassGuard {
    private final SlotAllocator slots;
    private final List<ViewScan> open = new ArrayList<>();
    private final List<ViewScan> idle = new ArrayList<>();
    private int walkingEntities;
    private long stoppedAt;
    private int locking;
    private boolean followingUp;

    public ActiveScans(SlotAllocator slots) {
        this.slots = slots;
        slots.guardBy(this);
    }

    /** Starts a pass, over only some handles if they are given. */
    public ViewScan begin(ViewMatcher matcher, ViewScan.Order way, long @Nullable [] only, ViewScan.Reader reader) {
        ViewScan scan = idle.isEmpty() ? new ViewScan(slots) : idle.remove(idle.size() - 1);
        scan.begin(matcher, way, only, reader);
        for (ComponentStore store : matcher.read()) {
            store.beginReading(this);
        }
        walkingEntities += matcher.walksEntities() ? 1 : 0;
        locking += scan.locks() ? 1 : 0;
        open.add(scan);
        slots.setIterated(true);
        return scan;
    }

    public void end(ViewScan scan) {
        for (ComponentStore store : scan.matcher().read()) {
            store.endReading();
        }
        walkingEntities -= scan.matcher().walksEntities() ? 1 : 0;
        locking -= scan.locks() ? 1 : 0;
        scan.end();
        open.remove(open.lastIndexOf(scan));
        idle.add(scan);
        slots.setIterated(!open.isEmpty());
    }

    /** Notes the entity at which a pass ends early, as it does when an exception leaves it. 0 forgets that. */
    public void setStoppedAt(long entity) {
        stoppedAt = entity;
    }

    public long stoppedAt() {
        return stoppedAt;
    }

    public boolean anyOpen() {
        return !open.isEmpty();
    }

    /** Whether blocks or other threads are reading, under which no pool that they read may change at all. */
    public boolean anyLocks() {
        return locking > 0;
    }

    /** Ends the passes of cursors that were left early and never closed. */
    public void closeAll() {
        while (!open.isEmpty()) {
            open.get(open.size() - 1).abandon();
        }
    }

    @Override
    public void created(int slot) {
        for (int i = 0; i < open.size(); i++) {
            open.get(i).exclude(slot);
        }
    }

    @Override
    public boolean permits(int slot) {
        boolean permitted = followingUp;
        for (int i = 0; i < open.size() && !permitted; i++) {
            permitted = open.get(i).owns(slot);
        }
        if (!permitted || locking > 0) {
            return false;
        }
        for (int i = 0; i < open.size(); i++) {
            open.get(i).changing(slot);
        }
        return true;
    }

    /**
     * Permits changes to any entity, or stops that, and returns the setting before. It is for what follows from a
     * permitted change, such as the loss of the pairs that point at a destroyed entity.
     */
    public boolean setFollowingUp(boolean now) {
        boolean before = followingUp;
        followingUp = now;
        return before;
    }

    /** Refuses while a view with no required type is walking the entities themselves. */
    public void requireEntitiesUnread() {
        if (HookQueue.CHECKS && walkingEntities != 0) {
            throw slots.signals().violation(ComponentStore.iterating("the world"));
        }
    }
}
