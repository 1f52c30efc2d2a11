package dev.espalier.ecs.internal.inspect.service;

import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicLong;

/**
 * Notifies waiting threads that a call has progressed. A thread that the game wakes often takes the game's own core for
 * milliseconds. So the game only increments a counter, and one waiter polls the counter and wakes the others.
 */
final class CallSignal {
    private static final long POLL_MILLIS = 1;

    private final AtomicLong count = new AtomicLong();
    private boolean polling;

    long count() {
        return count.get();
    }

    /** Takes no lock and makes no system call. */
    void signal() {
        count.incrementAndGet();
    }

    /** Signals and wakes the waiters at once. Only for a thread that does not run a game's frames. */
    synchronized void signalAndWake() {
        signal();
        notifyAll();
    }

    /** Waits until the count is other than {@code seen}, and says whether that came in time. */
    synchronized boolean await(long seen, long millis) throws InterruptedException {
        long end = System.nanoTime() + TimeUnit.MILLISECONDS.toNanos(millis);
        boolean looking = false;
        try {
            while (count.get() == seen) {
                long left = end - System.nanoTime();
                if (left <= 0) {
                    return false;
                }
                looking |= !polling;
                polling = true;
                wait(looking ? POLL_MILLIS : 1 + TimeUnit.NANOSECONDS.toMillis(left));
            }
            return true;
        } finally {
            if (looking) {
                polling = false;
                notifyAll();
            }
        }
    }
}
