package dev.espalier.ecs.internal.inspect.rewind;

import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.Executor;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.locks.LockSupport;
import org.jspecify.annotations.Nullable;

/**
 * Runs tasks in order on one thread, which ends when it is idle. The thread polls for tasks, because a thread that
 * the game wakes is often scheduled on the game's own core. A task must not throw.
 */
final class RecorderExecutor implements Executor {
    private static final long POLL_NANOS = TimeUnit.MILLISECONDS.toNanos(4);
    private static final int IDLE_POLLS = 500;

    private final Queue<Runnable> tasks = new ConcurrentLinkedQueue<>();
    private final AtomicBoolean running = new AtomicBoolean();
    private volatile @Nullable Thread thread;

    /** Runs a task within a few milliseconds of those before it, and wakes no thread. */
    void enqueue(Runnable task) {
        tasks.add(task);
        if (running.compareAndSet(false, true)) {
            try {
                Thread made = new Thread(this::work, "espalier-recorder");
                made.setDaemon(true);
                thread = made;
                made.start();
            } catch (OutOfMemoryError noThread) {
                running.set(false);
                throw noThread;
            }
        }
    }

    /** Runs a task right after those before it. */
    @Override
    public void execute(Runnable task) {
        enqueue(task);
        LockSupport.unpark(thread);
    }

    private void work() {
        do {
            try {
                workUntilIdle();
            } finally {
                running.set(false);
            }
        } while (!tasks.isEmpty() && running.compareAndSet(false, true));
    }

    private void workUntilIdle() {
        for (int idle = 0; idle < IDLE_POLLS; idle++) {
            for (Runnable task = tasks.poll(); task != null; task = tasks.poll()) {
                task.run();
                idle = 0;
            }
            LockSupport.parkNanos(POLL_NANOS);
        }
    }
}
