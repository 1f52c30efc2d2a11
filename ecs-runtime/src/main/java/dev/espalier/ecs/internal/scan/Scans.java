package dev.espalier.ecs.internal.scan;

import dev.espalier.ecs.internal.storage.Slots;
import dev.espalier.ecs.internal.storage.Store;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A world's passes in progress. Finished ones are reused, so that iterating allocates nothing. */
public final class Scans {
    private final Slots slots;
    private final List<Scan> open = new ArrayList<>();
    private final List<Scan> idle = new ArrayList<>();
    private int walkingEntities;

    public Scans(Slots slots) {
        this.slots = slots;
    }

    /**
     * Starts a pass, over only some handles if they are given.
     *
     * @param abandoned closes the pass, for {@link #closeAll}
     */
    public Scan begin(Matcher matcher, Scan.Way way, long @Nullable [] only, Runnable abandoned) {
        Scan scan = idle.isEmpty() ? new Scan(slots) : idle.remove(idle.size() - 1);
        scan.begin(matcher, way, only, abandoned);
        walkingEntities += matcher.walksEntities() ? 1 : 0;
        open.add(scan);
        return scan;
    }

    public void end(Scan scan) {
        walkingEntities -= scan.matcher().walksEntities() ? 1 : 0;
        scan.end();
        open.remove(open.lastIndexOf(scan));
        idle.add(scan);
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
            throw slots.signals().violation(Store.iterating("the world"));
        }
    }
}
