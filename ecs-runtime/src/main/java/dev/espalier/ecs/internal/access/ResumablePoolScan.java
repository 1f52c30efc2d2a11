package dev.espalier.ecs.internal.access;

import dev.espalier.reflect.internal.values.HandleBits;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.function.ObjLongConsumer;

/** Visits the entities of some pools, each pool in slot order, over as many frames as that takes. */
public final class ResumablePoolScan {
    private final Deque<PoolAccess> pools;
    private int slot;

    public ResumablePoolScan(List<PoolAccess> pools) {
        this.pools = new ArrayDeque<>(pools);
    }

    /** Continues until {@link System#nanoTime} passes the deadline, and returns whether it reached the end. */
    public boolean step(long deadline, ObjLongConsumer<PoolAccess> visitor) {
        while (!pools.isEmpty()) {
            long entity = pools.element().next(slot);
            if (entity == HandleBits.NONE) {
                pools.remove();
                slot = 0;
            } else {
                slot = HandleBits.index(entity) + 1;
                visitor.accept(pools.element(), entity);
                if (System.nanoTime() - deadline > 0) {
                    return false;
                }
            }
        }
        return true;
    }
}
