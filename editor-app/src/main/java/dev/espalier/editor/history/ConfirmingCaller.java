package dev.espalier.editor.history;

import dev.espalier.editor.feedback.Feedback;
import dev.espalier.editor.feedback.UiFutures;
import dev.espalier.inspector.internal.client.Request;
import dev.espalier.inspector.internal.client.RpcException;
import dev.espalier.reflect.value.Value;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CompletableFuture;

/** Asks the user when the world says that a patch cannot be undone, and sends it again if they agree. */
record ConfirmingCaller(Caller world, Feedback feedback) implements Caller {
    @Override
    public <T> CompletableFuture<T> call(Request<T> request) {
        return world.call(request).exceptionallyCompose(failure -> {
            if (!(UiFutures.cause(failure) instanceof RpcException refusal)
                    || !refusal.reason().equals("IRREVERSIBLE")) {
                return CompletableFuture.failedFuture(failure);
            }
            if (!feedback.confirm(
                    "This cannot be undone", refusal.data().get("problem").asText() + ".")) {
                return CompletableFuture.failedFuture(new CancellationException());
            }
            return world.call(new Request<>(
                    request.method(),
                    request.params().with("confirm", Value.of(true)),
                    request.upload(),
                    request.reader()));
        });
    }
}
