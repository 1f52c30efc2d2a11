package dev.espalier.ecs.internal.service;

import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicLong;

/**
 * Tells waiting threads that a call has moved on. A thread that the game wakes is often given the game's own core, for
 * milliseconds. So the game only counts a ring, and one of the waiters keeps looking at the count and wakes the others.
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

    /** For a thread with no frame to protect. */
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
