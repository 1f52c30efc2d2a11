package dev.espalier.inspector.internal.server;

import dev.espalier.ecs.internal.inspect.protocol.ServiceCallException;
import dev.espalier.reflect.internal.io.HeapBudget;
import java.io.IOException;
import java.util.concurrent.atomic.AtomicInteger;

/** The server's state for one HTTP request: its client slot, its reserved memory and its stall timeout. */
final class RequestContext {
    private static final int WORKING = -1;

    /** A step that waits for the client. */
    @FunctionalInterface
    interface Transfer {
        void run() throws IOException;
    }

    private final boolean admitted;
    private final int timeoutRounds;
    private final AtomicInteger count;
    private final HeapBudget memory = HeapBudget.forRequest("the request");
    private boolean counted = true;
    private int waitedRounds = WORKING;

    /** {@code count} includes this request until it ends or {@link #releaseClientSlot releases its slot}. */
    RequestContext(boolean admitted, int timeoutRounds, AtomicInteger count) {
        this.admitted = admitted;
        this.timeoutRounds = timeoutRounds;
        this.count = count;
    }

    /** False if the server was already at its client limit. */
    boolean isAdmitted() {
        return admitted;
    }

    /** Sets memory aside until the request has been answered, or throws a {@link ServiceCallException}. */
    void reserve(long bytes) {
        try {
            memory.take(bytes);
        } catch (HeapBudget.Exceeded over) {
            throw new ServiceCallException(over);
        }
    }

    void freeMemory() {
        memory.close();
    }

    /** Runs a read or a write, which fails if the client keeps it waiting for too long. */
    void transfer(Transfer step) throws IOException {
        awaitClient();
        try {
            step.run();
        } finally {
            stopWaiting();
        }
    }

    /** Restarts the stall timeout. */
    synchronized void awaitClient() {
        waitedRounds = 0;
    }

    synchronized void stopWaiting() {
        waitedRounds = WORKING;
    }

    /** An interrupt closes the channel that the serving thread waits on. */
    synchronized void passRound(Thread serving) {
        if (waitedRounds != WORKING && ++waitedRounds > timeoutRounds) {
            serving.interrupt();
        }
    }

    /** Stops counting as a client, as a subscription does, which has a limit of its own. */
    void releaseClientSlot() {
        if (counted) {
            counted = false;
            count.decrementAndGet();
        }
    }

    void end() {
        stopWaiting();
        releaseClientSlot();
        freeMemory();
    }
}
