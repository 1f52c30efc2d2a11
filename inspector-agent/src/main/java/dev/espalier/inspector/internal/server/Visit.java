package dev.espalier.inspector.internal.server;

import dev.espalier.ecs.internal.service.Failure;
import dev.espalier.reflect.internal.limit.HeapBudget;
import java.io.IOException;
import java.util.concurrent.atomic.AtomicInteger;

/** One HTTP request's claim on the server: its place among the clients, its memory, and the server's patience. */
final class Visit {
    private static final int WORKING = -1;

    /** A step that waits for the client. */
    @FunctionalInterface
    interface Transfer {
        void run() throws IOException;
    }

    private final boolean admitted;
    private final int patienceRounds;
    private final AtomicInteger count;
    private final HeapBudget memory = HeapBudget.forRequest("the request");
    private boolean counted = true;
    private int waitedRounds = WORKING;

    /** {@code count} includes this visit until it ends or {@link #makeWay makes way}. */
    Visit(boolean admitted, int patienceRounds, AtomicInteger count) {
        this.admitted = admitted;
        this.patienceRounds = patienceRounds;
        this.count = count;
    }

    /** False if the server had all the clients that it takes. */
    boolean isAdmitted() {
        return admitted;
    }

    /** Sets memory aside until the request has been answered, or throws a {@link Failure}. */
    void reserve(long bytes) {
        try {
            memory.take(bytes);
        } catch (HeapBudget.Exceeded over) {
            throw new Failure(over);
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

    /** Starts the wait anew. */
    synchronized void awaitClient() {
        waitedRounds = 0;
    }

    synchronized void stopWaiting() {
        waitedRounds = WORKING;
    }

    /** An interrupt closes the channel that the serving thread waits on. */
    synchronized void passRound(Thread serving) {
        if (waitedRounds != WORKING && ++waitedRounds > patienceRounds) {
            serving.interrupt();
        }
    }

    /** Stops counting as a client, as a subscription does, which has a limit of its own. */
    void makeWay() {
        if (counted) {
            counted = false;
            count.decrementAndGet();
        }
    }

    void end() {
        stopWaiting();
        makeWay();
        freeMemory();
    }
}
