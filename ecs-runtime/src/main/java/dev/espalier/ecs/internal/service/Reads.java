package dev.espalier.ecs.internal.service;

import dev.espalier.ecs.internal.access.WorldAccess;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.function.LongSupplier;

/**
 * Shares the frame's budget among the reads on the world's thread. A new read is assumed to be short, and goes before
 * those that have proved long. Within each group, a read that a client waits for goes before a refresh.
 */
final class Reads {
    /** A queue that has had no turn in this many frames goes first, with a quarter of the budget. */
    static final int PATIENCE = 4;

    private static final class Lane {
        final Deque<Call> calls = new ArrayDeque<>();
        final boolean firstSteps;
        int passedOver;

        Lane(boolean firstSteps) {
            this.firstSteps = firstSteps;
        }
    }

    private final Lane urgent = new Lane(true);
    private final Lane summaries = new Lane(true);
    private final Lane awaited = new Lane(false);
    private final Lane refreshes = new Lane(false);
    private final Lane[] lanes = {urgent, summaries, awaited, refreshes};
    private final WorldAccess world;
    private final LongSupplier clock;
    private long budget;
    private long lastStart;
    private boolean progressed;

    Reads(WorldAccess world, LongSupplier clock) {
        this.world = world;
        this.clock = clock;
    }

    /** An edit makes every subscription run again at once, so those that would show it count as waited for. */
    void add(Call call) {
        (!call.isRefresh() || call.showsComponents() ? urgent : summaries).calls.add(call);
    }

    boolean isEmpty() {
        for (Lane lane : lanes) {
            if (!lane.calls.isEmpty()) {
                return false;
            }
        }
        return true;
    }

    /**
     * Spends the budget of a sync point that began at {@code start}, and says whether a read could go on. A step takes
     * time both to begin and to stop, so none begins in the last quarter, and each is told to stop before the last eighth.
     */
    boolean serve(long start, long nanos) {
        budget = nanos;
        long deadline = start + nanos - nanos / 8;
        lastStart = start + nanos - nanos / 4;
        progressed = false;
        for (Lane lane : lanes) {
            lane.passedOver = lane.calls.isEmpty() ? 0 : lane.passedOver + 1;
            if (lane.passedOver > PATIENCE) {
                stepFirst(lane, earlier(deadline, clock.getAsLong() + nanos / 4));
            }
        }
        boolean more = false;
        for (Lane lane : lanes) {
            if (lane == refreshes) {
                // Keeping a large view live never ends, so it leaves the game more of the frame.
                lastStart -= nanos / 4;
                deadline -= nanos / 4;
            }
            boolean again = round(lane, deadline);
            while (again && hasTime()) {
                again = round(lane, deadline);
            }
            more |= again;
        }
        return more;
    }

    /**
     * Gives a new read a third of the budget, and long ones equal shares of what is left. Says whether any in the queue
     * could go on. Those that get no turn are its first in the next frame.
     */
    private boolean round(Lane lane, long deadline) {
        boolean more = false;
        for (int left = lane.calls.size(); left > 0; left--) {
            if (!hasTime()) {
                return true;
            }
            long now = clock.getAsLong();
            long share = lane.firstSteps ? budget / 3 : (deadline - now) / left;
            more |= stepFirst(lane, earlier(deadline, now + share));
        }
        return more;
    }

    /** Each frame allows at least one step, however long its writes took. */
    private boolean hasTime() {
        return !progressed || clock.getAsLong() - lastStart < 0;
    }

    /** Steps a queue's first call and requeues it. Returns whether it could step again in this queue. */
    private boolean stepFirst(Lane lane, long deadline) {
        Call call = lane.calls.remove();
        boolean stepped = call.step(world, deadline);
        if (stepped) {
            progressed = true;
            lane.passedOver = 0;
        }
        if (!call.isDone()) {
            (!stepped ? lane : call.isRefresh() ? refreshes : awaited).calls.add(call);
        }
        return !lane.firstSteps && call.isReady();
    }

    private static long earlier(long one, long other) {
        return one - other < 0 ? one : other;
    }

    void abandonAll(Failure cause) {
        for (Lane lane : lanes) {
            lane.calls.forEach(call -> call.abandon(cause));
        }
    }
}
