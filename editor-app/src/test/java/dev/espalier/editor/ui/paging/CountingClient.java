package dev.espalier.editor.ui.paging;

import dev.espalier.ecs.internal.inspect.protocol.RpcCall;
import dev.espalier.inspector.internal.client.RpcException;
import dev.espalier.inspector.internal.client.WorldClient;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Consumer;

/** Passes everything on to a real client, and counts the pages that are asked of it. */
public final class CountingClient implements WorldClient {
    private final WorldClient real;
    private final AtomicLong rows = new AtomicLong();
    private final Set<Subscription> open = ConcurrentHashMap.newKeySet();

    public CountingClient(WorldClient real) {
        this.real = real;
    }

    /** The sum of the limits of every {@link Page} called for or subscribed to so far. */
    public long rowsRequested() {
        return rows.get();
    }

    public int pagesWatched() {
        return open.size();
    }

    private boolean count(RpcCall<?> request) {
        boolean paged = request.encode().params().has("limit");
        rows.addAndGet(paged ? request.encode().params().get("limit").asLong() : 0);
        return paged;
    }

    @Override
    public <T> CompletableFuture<T> call(RpcCall<T> request, Progress progress) {
        count(request);
        return real.call(request, progress);
    }

    @Override
    public <T> Subscription subscribe(RpcCall<T> request, Consumer<T> results, Consumer<RpcException> errors) {
        Subscription subscription = real.subscribe(request, results, errors);
        if (count(request)) {
            open.add(subscription);
        }
        return () -> {
            open.remove(subscription);
            subscription.close();
        };
    }

    @Override
    public CompletableFuture<String> ended() {
        return real.ended();
    }

    @Override
    public void close() {
        real.close();
    }
}
