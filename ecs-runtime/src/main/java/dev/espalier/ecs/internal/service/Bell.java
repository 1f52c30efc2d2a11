package dev.espalier.ecs.internal.service;

import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicLong;

/**
 * Notifies waiting threads that a call has progressed. A thread that the game wakes often takes the game's own core for
 * milliseconds. So the game only increments a counter, and one waiter polls the counter and wakes the others.
 */
final class Bell {
    private static final long LOOK_MILLIS = 1;

    private final AtomicLong rings = new AtomicLong();
    private boolean lookout;

    long rings() {
        return rings.get();
    }

    /** Takes no lock and makes no system call. */
    void ring() {
        rings.incrementAndGet();
    }

    /** Signals and wakes the waiters at once. Only for a thread that does not run a game's frames. */
    synchronized void ringAndWake() {
        ring();
        notifyAll();
    }

    /** Waits until the count is other than {@code seen}, and says whether that came in time. */
    synchronized boolean await(long seen, long millis) throws InterruptedException {
        long end = System.nanoTime() + TimeUnit.MILLISECONDS.toNanos(millis);
        boolean looking = false;
        try {
            while (rings.get() == seen) {
                long left = end - System.nanoTime();
                if (left <= 0) {
                    return false;
                }
                looking |= !lookout;
                lookout = true;
                wait(looking ? LOOK_MILLIS : 1 + TimeUnit.NANOSECONDS.toMillis(left));
            }
            return true;
        } finally {
            if (looking) {
                lookout = false;
                notifyAll();
            }
        }
    }
}
