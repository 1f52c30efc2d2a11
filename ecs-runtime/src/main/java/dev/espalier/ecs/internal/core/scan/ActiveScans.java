package dev.espalier.ecs.internal.core.scan;

import dev.espalier.ecs.internal.core.storage.ComponentStore;
import dev.espalier.ecs.internal.core.storage.SlotAllocator;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A world's passes in progress. Finished ones are reused, so that iterating allocates nothing. */
public final class ActiveScans {
    private final SlotAllocator slots;
    private final List<ViewScan> open = new ArrayList<>();
    private final List<ViewScan> idle = new ArrayList<>();
    private int walkingEntities;
    private long stoppedAt;

    public ActiveScans(SlotAllocator slots) {
        this.slots = slots;
    }

    /**
     * Starts a pass, over only some handles if they are given.
     *
     * @param abandoned closes the pass, for {@link #closeAll}
     */
    public ViewScan begin(ViewMatcher matcher, ViewScan.Order way, long @Nullable [] only, Runnable abandoned) {
        ViewScan scan = idle.isEmpty() ? new ViewScan(slots) : idle.remove(idle.size() - 1);
        scan.begin(matcher, way, only, abandoned);
        walkingEntities += matcher.walksEntities() ? 1 : 0;
        open.add(scan);
        return scan;
    }

    public void end(ViewScan scan) {
        walkingEntities -= scan.matcher().walksEntities() ? 1 : 0;
        scan.end();
        open.remove(open.lastIndexOf(scan));
        idle.add(scan);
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

    /** Ends the passes of cursors that were left early and never closed. */
    public void closeAll() {
        while (!open.isEmpty()) {
            open.get(open.size() - 1).abandon();
        }
    }

    /** Refuses while a view with no required type is walking the entities themselves. */
    public void requireEntitiesUnread() {
        if (walkingEntities != 0) {
            throw slots.signals().violation(ComponentStore.iterating("the world"));
        }
    }
}
