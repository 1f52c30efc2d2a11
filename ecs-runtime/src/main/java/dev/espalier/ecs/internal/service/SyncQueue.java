package dev.espalier.ecs.internal.service;

import dev.espalier.ecs.internal.access.WorldAccess;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;

/** Queues work for a world's sync point. Writes run first, whole and in order, then reads share the budget. */
final class SyncQueue {
    private final WorldAccess world;
    private final Pulse pulse;
    private final Meter meter;
    private final Queue<Call> incoming = new ConcurrentLinkedQueue<>();
    private final Queue<Runnable> chores = new ConcurrentLinkedQueue<>();
    private final Deque<Call> ordered = new ArrayDeque<>();
    private final Reads reads;
    private volatile boolean pending;
    private volatile long budget;

    SyncQueue(WorldAccess world, Pulse pulse, Meter meter) {
        this.world = world;
        this.pulse = pulse;
        this.meter = meter;
        reads = new Reads(world, System::nanoTime);
    }

    void setBudget(long nanos) {
        budget = nanos;
    }

    void add(Call call) {
        // Nothing else clears calls that timed out while the world stands still.
        incoming.removeIf(Call::isDone);
        incoming.add(call);
        announce();
    }

    /** Runs something at the next sync point, however late that comes. */
    void post(Runnable chore) {
        chores.add(chore);
        announce();
    }

    private void announce() {
        pending = true;
        pulse.announceWork();
    }

    /** The sync point. Never throws. */
    void sync() {
        meter.countFrame();
        // An editor action may tick the world, which leads back here.
        if (pending && !pulse.isInSync()) {
            long start = System.nanoTime();
            try {
                pending = false;
                takeIncoming();
                pulse.enter();
                serve(start);
            } catch (Throwable e) {
                // Calls catch their own errors, so a task failed or memory ran out. Continue in the next frame.
                pending = true;
            } finally {
                pulse.leave();
                meter.spend(System.nanoTime() - start);
            }
        }
    }

    private void takeIncoming() {
        for (Call call = incoming.poll(); call != null; call = incoming.poll()) {
            // A debugger that stops every thread also stops the one that would have timed this call out.
            call.expireIfOverdue();
            if (call.isOrdered()) {
                ordered.add(call);
            } else {
                reads.add(call);
            }
        }
    }

    private void serve(long start) {
        for (Runnable chore = chores.poll(); chore != null; chore = chores.poll()) {
            chore.run();
        }
        for (int left = ordered.size(); left > 0; left--) {
            Call call = ordered.remove();
            call.step(world, start + budget);
            if (!call.isDone()) {
                ordered.add(call);
            }
        }
        boolean more = reads.serve(start, budget);
        if (!ordered.isEmpty() || !reads.isEmpty()) {
            pending = true;
            if (more || !ordered.isEmpty()) {
                pulse.announceWork();
            }
        }
    }

    /** Fails every call that has not begun. Any thread. */
    void dropIncoming(Failure cause) {
        for (Call call = incoming.poll(); call != null; call = incoming.poll()) {
            call.abandon(cause);
        }
    }

    /** Fails every call that has begun. On the world's thread. */
    void dropBegun(Failure cause) {
        ordered.forEach(call -> call.abandon(cause));
        reads.abandonAll(cause);
    }
}
