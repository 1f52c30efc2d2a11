package dev.espalier.inspector.internal.server;

import dev.espalier.reflect.internal.io.ResourceLimit;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Executor;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;

/**
 * Gives each HTTP request a thread, up to the client limit, and disconnects clients that stall. The JDK's server has
 * settings for both, but they would also apply to any server that the game runs.
 */
final class RequestExecutor implements Executor {
    /** How often {@link #dropStalled} should be called. */
    static final long ROUND_MILLIS = 500;

    /** This many extra requests get a thread, only to be told why they are refused. The rest are disconnected. */
    private static final int MAX_SURPLUS = 64;

    private static final int ROUNDS_PER_SECOND = 2;

    private final Executor threads;
    private final Map<Thread, RequestContext> requests = new ConcurrentHashMap<>();
    private final AtomicInteger clients = new AtomicInteger();
    private final AtomicInteger surplus = new AtomicInteger();
    private long lastRound = System.nanoTime();

    RequestExecutor(Executor threads) {
        this.threads = threads;
    }

    /** Only the server's dispatcher calls this, and it closes the connection if this throws. */
    @Override
    public void execute(Runnable exchange) {
        boolean admitted = clients.get() < ResourceLimit.CLIENTS.value();
        if (!admitted && surplus.get() >= MAX_SURPLUS) {
            throw new RejectedExecutionException();
        }
        AtomicInteger count = admitted ? clients : surplus;
        RequestContext context =
                new RequestContext(admitted, ROUNDS_PER_SECOND * (admitted ? ResourceLimit.STALL.value() : 1), count);
        count.incrementAndGet();
        try {
            threads.execute(() -> serve(context, exchange));
        } catch (RuntimeException | Error e) {
            context.end();
            throw e;
        }
    }

    private void serve(RequestContext context, Runnable exchange) {
        requests.put(Thread.currentThread(), context);
        try {
            context.awaitClient();
            exchange.run();
        } finally {
            requests.remove(Thread.currentThread());
            context.end();
        }
    }

    /** The request that this thread serves. */
    RequestContext current() {
        return Objects.requireNonNull(requests.get(Thread.currentThread()));
    }

    /** Counts rounds rather than time, so that clients do not time out while a debugger has stopped the game. */
    void dropStalled() {
        long now = System.nanoTime();
        if (now - lastRound >= TimeUnit.MILLISECONDS.toNanos(ROUND_MILLIS)) {
            lastRound = now;
            requests.forEach((thread, context) -> context.passRound(thread));
        }
    }
}
