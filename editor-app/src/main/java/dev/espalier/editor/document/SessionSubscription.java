package dev.espalier.editor.document;

import dev.espalier.ecs.internal.inspect.protocol.EncodedCall;
import dev.espalier.ecs.internal.inspect.protocol.RpcCall;
import dev.espalier.editor.ui.tasks.LatestSubscription;
import dev.espalier.inspector.internal.client.RpcException;
import dev.espalier.inspector.internal.client.WorldClient;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Consumer;
import javafx.application.Platform;
import org.jspecify.annotations.Nullable;

/** A subscription that survives reconnection, and delivers only the newest result to a busy UI thread. */
final class SessionSubscription<T> {
    private final EncodedCall<T> request;
    private final Consumer<T> results;
    private final Consumer<RpcException> errors;
    private final LatestSubscription subscription = new LatestSubscription();
    private int generation;

    SessionSubscription(RpcCall<T> request, Consumer<T> results, Consumer<RpcException> errors) {
        this.request = request.encode();
        this.results = results;
        this.errors = errors;
    }

    String method() {
        return request.method();
    }

    void follow(WorldClient client) {
        stop();
        int mine = generation;
        AtomicReference<@Nullable Runnable> newest = new AtomicReference<>();
        Consumer<Runnable> offer = delivery -> {
            if (newest.getAndSet(delivery) == null) {
                Platform.runLater(() -> {
                    Runnable due = newest.getAndSet(null);
                    if (due != null && mine == generation) {
                        due.run();
                    }
                });
            }
        };
        subscription.set(client.subscribe(request, result -> offer.accept(() -> results.accept(result)), error -> {
            // The tab reports this once; its panels keep showing their last data.
            if (!error.reason().equals("DISCONNECTED")) {
                offer.accept(() -> errors.accept(error));
            }
        }));
    }

    void stop() {
        generation++;
        subscription.close();
    }
}
