package dev.espalier.ecs.internal.core.world;

import dev.espalier.ecs.error.EcsException;

/**
 * A logical clock that orders changes for tracking. The stamp advances before and after each system and at each tick,
 * so "since this system last ran" and "since that tick began" are both a comparison of stamps.
 */
public final class ChangeClock {
    private static final int DEFAULT_TICKS = 8;

    private long now = 1;
    private long baseline;
    private long tick;
    private long oldestTick;
    // For each remembered tick, the last stamp before it began; the current tick is remembered too.
    private long[] ring = new long[DEFAULT_TICKS + 1];

    public long now() {
        return now;
    }

    /** Changes with a later stamp are new to the running system or, outside a system, to this frame. */
    public long baseline() {
        return baseline;
    }

    /** Starts a system that last ended at this stamp, and returns what {@link #leave} needs. */
    public long enter(long lastRun) {
        long outer = baseline;
        baseline = lastRun;
        now++;
        return outer;
    }

    /** Ends a system, and returns the stamp to enter it with next time. */
    public long leave(long outer) {
        baseline = outer;
        return now++;
    }

    /** Ends a frame, after which this tick is the current one; a paused frame repeats its tick. */
    public void endFrame(long nextTick) {
        baseline = now++;
        if (nextTick != tick) {
            tick = nextTick;
            ring[(int) (tick % ring.length)] = baseline;
            oldestTick = Math.max(oldestTick, tick - ring.length + 1);
        }
    }

    /** Carries on at another tick, for a world that is rewound. What changed before this frame is forgotten. */
    public void jumpTo(long newTick) {
        tick = newTick;
        oldestTick = newTick;
        ring[(int) (tick % ring.length)] = baseline;
    }

    public long baselineOf(long fromTick) {
        if (fromTick < oldestTick || fromTick > tick) {
            throw new EcsException(
                    EcsException.Reason.EXPIRED,
                    "changes are known from tick " + oldestTick + " to tick " + tick + ", not from tick " + fromTick
                            + "; Changes.keepTicks remembers more");
        }
        return ring[(int) (fromTick % ring.length)];
    }

    public void keepTicks(int ticks) {
        long[] resized = new long[ticks + 1];
        oldestTick = Math.max(oldestTick, tick - ticks);
        for (long kept = oldestTick; kept <= tick; kept++) {
            resized[(int) (kept % resized.length)] = ring[(int) (kept % ring.length)];
        }
        ring = resized;
    }
}
