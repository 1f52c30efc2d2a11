package dev.espalier.inspector.internal.server;

import dev.espalier.ecs.internal.service.ErrorCode;
import dev.espalier.ecs.internal.service.Failure;
import java.util.concurrent.atomic.AtomicLong;

/**
 * The heap that one request may use. It is the game's heap, and running out of it would fail whichever thread asked
 * next, so a request that cannot fit is refused beforehand.
 */
final class Room {
    private static final long NEGLIGIBLE = 1 << 20;
    private static final AtomicLong PROMISED = new AtomicLong();

    private long taken;

    /** Sets more bytes aside, or throws a {@link Failure}. */
    void take(long bytes) {
        taken += bytes;
        long wanted = PROMISED.addAndGet(bytes);
        if (taken <= NEGLIGIBLE || wanted <= spare()) {
            return;
        }
        if (taken < Runtime.getRuntime().maxMemory()) {
            // What is in use may be garbage, which the request would have had collected anyway.
            System.gc();
        }
        long spare = spare();
        if (taken > spare) {
            throw new Failure(
                    ErrorCode.TOO_LARGE,
                    "the request does not fit in the game's free memory; send less at a time, or give the game more"
                            + " with -Xmx");
        } else if (PROMISED.get() > spare) {
            throw new Failure(ErrorCode.BUSY, "other large requests take up the game's free memory; try again");
        }
    }

    void free() {
        PROMISED.addAndGet(-taken);
        taken = 0;
    }

    /** A quarter of what is free stays the game's. */
    private static long spare() {
        Runtime jvm = Runtime.getRuntime();
        return (jvm.maxMemory() - jvm.totalMemory() + jvm.freeMemory()) / 4 * 3;
    }
}
