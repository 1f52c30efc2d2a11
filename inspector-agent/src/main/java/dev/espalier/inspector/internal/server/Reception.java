package dev.espalier.inspector.internal.server;

import dev.espalier.reflect.internal.limit.Limit;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Executor;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;

/**
 * Gives each HTTP request a thread, as far as the limit on clients allows, and hangs up on those that stall. The JDK's
 * server has settings for both, but they would also bind any server of the game's own.
 */
final class Reception implements Executor {
    /** How often {@link #dropStalled} wants to be called. */
    static final long ROUND_MILLIS = 500;

    /** So many more get a thread for long enough to be told why they are refused. The rest are hung up on. */
    private static final int MOST_SURPLUS = 64;

    private static final int ROUNDS_PER_SECOND = 2;

    private final Executor threads;
    private final Map<Thread, Visit> visits = new ConcurrentHashMap<>();
    private final AtomicInteger clients = new AtomicInteger();
    private final AtomicInteger surplus = new AtomicInteger();
    private long lastRound = System.nanoTime();

    Reception(Executor threads) {
        this.threads = threads;
    }

    /** Only the server's dispatcher calls this, and it closes the connection if this throws. */
    @Override
    public void execute(Runnable exchange) {
        boolean admitted = clients.get() < Limit.CLIENTS.value();
        if (!admitted && surplus.get() >= MOST_SURPLUS) {
            throw new RejectedExecutionException();
        }
        AtomicInteger count = admitted ? clients : surplus;
        Visit visit = new Visit(admitted, ROUNDS_PER_SECOND * (admitted ? Limit.STALL.value() : 1), count);
        count.incrementAndGet();
        try {
            threads.execute(() -> serve(visit, exchange));
        } catch (RuntimeException | Error e) {
            visit.end();
            throw e;
        }
    }

    private void serve(Visit visit, Runnable exchange) {
        visits.put(Thread.currentThread(), visit);
        try {
            visit.awaitClient();
            exchange.run();
        } finally {
            visits.remove(Thread.currentThread());
            visit.end();
        }
    }

    /** The request that this thread serves. */
    Visit current() {
        return Objects.requireNonNull(visits.get(Thread.currentThread()));
    }

    /** Counts rounds and not time, so that no client is blamed for a debugger that has stopped the game. */
    void dropStalled() {
        long now = System.nanoTime();
        if (now - lastRound >= TimeUnit.MILLISECONDS.toNanos(ROUND_MILLIS)) {
            lastRound = now;
            visits.forEach((thread, visit) -> visit.passRound(thread));
        }
    }
}
