package dev.espalier.inspector.internal.client;

import dev.espalier.ecs.internal.inspect.protocol.RpcCall;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;

/**
 * The client for a running game or an open file. No method blocks, and any thread may call. Results arrive on the
 * client's own threads. Requests that write are applied in the order they were made. A future fails with {@link
 * RpcException}; cancelling it abandons the transfer.
 */
public interface WorldClient extends AutoCloseable {
    <T> CompletableFuture<T> call(RpcCall<T> request, Progress progress);

    default <T> CompletableFuture<T> call(RpcCall<T> request) {
        return call(request, (done, total) -> {});
    }

    /**
     * Delivers the result of a reading request now and whenever it changes, bare field writes included. A slow
     * listener gets the newest result, not a queue. An error does not end the subscription: when the request works
     * again, results follow.
     */
    <T> Subscription subscribe(RpcCall<T> request, Consumer<T> results, Consumer<RpcException> errors);

    /** Completes, with a message that gives the cause, when the world is gone or this client is closed. */
    CompletableFuture<String> ended();

    @Override
    void close();

    /** Bytes moved so far; the total is -1 while it is not known. */
    @FunctionalInterface
    interface Progress {
        void moved(long done, long total);
    }

    /** Closing it stops the deliveries. */
    interface Subscription extends AutoCloseable {
        @Override
        void close();
    }
}
