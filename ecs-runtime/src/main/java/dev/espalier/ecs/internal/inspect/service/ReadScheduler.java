package dev.espalier.ecs.internal.inspect.service;

import dev.espalier.ecs.internal.access.WorldAccess;
import dev.espalier.ecs.internal.inspect.protocol.ServiceCallException;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.function.LongSupplier;

/**
 * Shares the frame's budget among the reads on the world's thread. A new read is assumed to be short, and goes before
 * those that have proved long. Within each group, a read that a client waits for goes before a refresh.
 */
final class ReadScheduler {
    /** A queue that has had no turn in this many frames goes first, with a quarter of the budget. */
    static final int MAX_SKIPPED_FRAMES = 4;

    private static final class ReadQueue {
        final Deque<ServiceCall> calls = new ArrayDeque<>();
        final boolean firstSteps;
        int passedOver;

        ReadQueue(boolean firstSteps) {
            this.firstSteps = firstSteps;
        }
    }

    private final ReadQueue urgent = new ReadQueue(true);
    private final ReadQueue summaries = new ReadQueue(true);
    private final ReadQueue awaited = new ReadQueue(false);
    private final ReadQueue refreshes = new ReadQueue(false);
    private final ReadQueue[] queues = {urgent, summaries, awaited, refreshes};
    private final WorldAccess world;
    private final LongSupplier clock;
    private long budget;
    private long lastStart;
    private boolean progressed;

    ReadScheduler(WorldAccess world, LongSupplier clock) {
        this.world = world;
        this.clock = clock;
    }

    /** An edit makes every subscription run again at once, so those that would show it count as waited for. */
    void add(ServiceCall call) {
        (!call.isRefresh() || call.showsComponents() ? urgent : summaries).calls.add(call);
    }

    boolean isEmpty() {
        for (ReadQueue queue : queues) {
            if (!queue.calls.isEmpty()) {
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
        for (ReadQueue queue : queues) {
            queue.passedOver = queue.calls.isEmpty() ? 0 : queue.passedOver + 1;
            if (queue.passedOver > MAX_SKIPPED_FRAMES) {
                stepFirst(queue, earlier(deadline, clock.getAsLong() + nanos / 4));
            }
        }
        boolean more = false;
        for (ReadQueue queue : queues) {
            if (queue == refreshes) {
                // Keeping a large view live never ends, so it leaves the game more of the frame.
                lastStart -= nanos / 4;
                deadline -= nanos / 4;
            }
            boolean again = round(queue, deadline);
            while (again && hasTime()) {
                again = round(queue, deadline);
            }
            more |= again;
        }
        return more;
    }

    /**
     * Gives a new read a third of the budget, and long ones equal shares of what is left. Says whether any in the queue
     * could go on. Those that get no turn are its first in the next frame.
     */
    private boolean round(ReadQueue queue, long deadline) {
        boolean more = false;
        for (int left = queue.calls.size(); left > 0; left--) {
            if (!hasTime()) {
                return true;
            }
            long now = clock.getAsLong();
            long share = queue.firstSteps ? budget / 3 : (deadline - now) / left;
            more |= stepFirst(queue, earlier(deadline, now + share));
        }
        return more;
    }

    /** Each frame allows at least one step, however long its writes took. */
    private boolean hasTime() {
        return !progressed || clock.getAsLong() - lastStart < 0;
    }

    /** Steps a queue's first call and requeues it. Returns whether it could step again in this queue. */
    private boolean stepFirst(ReadQueue queue, long deadline) {
        ServiceCall call = queue.calls.remove();
        boolean stepped = call.step(world, deadline);
        if (stepped) {
            progressed = true;
            queue.passedOver = 0;
        }
        if (!call.isDone()) {
            (!stepped ? queue : call.isRefresh() ? refreshes : awaited).calls.add(call);
        }
        return !queue.firstSteps && call.isReady();
    }

    private static long earlier(long one, long other) {
        return one - other < 0 ? one : other;
    }

    void abandonAll(ServiceCallException cause) {
        for (ReadQueue queue : queues) {
            queue.calls.forEach(call -> call.abandon(cause));
        }
    }
}
