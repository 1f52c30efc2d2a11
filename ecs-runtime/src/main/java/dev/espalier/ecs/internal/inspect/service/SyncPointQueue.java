package dev.espalier.ecs.internal.inspect.service;

import dev.espalier.ecs.internal.access.WorldAccess;
import dev.espalier.ecs.internal.inspect.protocol.ServiceCallException;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;

/** Queues work for a world's sync point. Writes run first, whole and in order, then reads share the budget. */
final class SyncPointQueue {
    private final WorldAccess world;
    private final LoopHeartbeat heartbeat;
    private final TickCostMeter meter;
    private final Queue<ServiceCall> incoming = new ConcurrentLinkedQueue<>();
    private final Queue<Runnable> tasks = new ConcurrentLinkedQueue<>();
    private final Deque<ServiceCall> ordered = new ArrayDeque<>();
    private final ReadScheduler reads;
    private volatile boolean pending;
    private volatile long budget;

    SyncPointQueue(WorldAccess world, LoopHeartbeat heartbeat, TickCostMeter meter) {
        this.world = world;
        this.heartbeat = heartbeat;
        this.meter = meter;
        reads = new ReadScheduler(world, System::nanoTime);
    }

    void setBudget(long nanos) {
        budget = nanos;
    }

    void add(ServiceCall call) {
        // Nothing else clears calls that timed out while the world stands still.
        incoming.removeIf(ServiceCall::isDone);
        incoming.add(call);
        announce();
    }

    /** Runs something at the next sync point, however late that comes. */
    void post(Runnable chore) {
        tasks.add(chore);
        announce();
    }

    private void announce() {
        pending = true;
        heartbeat.announceWork();
    }

    /** The sync point. Never throws. */
    void sync() {
        meter.countFrame();
        // An editor action may tick the world, which leads back here.
        if (pending && !heartbeat.isInSync()) {
            long start = System.nanoTime();
            try {
                pending = false;
                takeIncoming();
                heartbeat.enter();
                serve(start);
            } catch (Throwable e) {
                // Calls catch their own errors, so a task failed or memory ran out. Continue in the next frame.
                pending = true;
            } finally {
                heartbeat.leave();
                meter.spend(System.nanoTime() - start);
            }
        }
    }

    private void takeIncoming() {
        for (ServiceCall call = incoming.poll(); call != null; call = incoming.poll()) {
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
        for (Runnable chore = tasks.poll(); chore != null; chore = tasks.poll()) {
            chore.run();
        }
        for (int left = ordered.size(); left > 0; left--) {
            ServiceCall call = ordered.remove();
            call.step(world, start + budget);
            if (!call.isDone()) {
                ordered.add(call);
            }
        }
        boolean more = reads.serve(start, budget);
        if (!ordered.isEmpty() || !reads.isEmpty()) {
            pending = true;
            if (more || !ordered.isEmpty()) {
                heartbeat.announceWork();
            }
        }
    }

    /** Fails every call that has not begun. Any thread. */
    void dropIncoming(ServiceCallException cause) {
        for (ServiceCall call = incoming.poll(); call != null; call = incoming.poll()) {
            call.abandon(cause);
        }
    }

    /** Fails every call that has begun. On the world's thread. */
    void dropBegun(ServiceCallException cause) {
        ordered.forEach(call -> call.abandon(cause));
        reads.abandonAll(cause);
    }
}
