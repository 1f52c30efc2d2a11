package dev.espalier.editor.document.history;

import dev.espalier.editor.ui.tasks.UiFutures;
import dev.espalier.editor.ui.tasks.UserFeedback;
import dev.espalier.inspector.internal.client.RpcException;
import dev.espalier.inspector.internal.client.RpcRequest;
import dev.espalier.reflect.value.Value;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CompletableFuture;

/** Asks the user when the world says that a patch cannot be undone, and sends it again if they agree. */
record ConfirmingCaller(WorldCaller world, UserFeedback feedback) implements WorldCaller {
    @Override
    public <T> CompletableFuture<T> call(RpcRequest<T> request) {
        return world.call(request).exceptionallyCompose(failure -> {
            if (!(UiFutures.cause(failure) instanceof RpcException refusal)
                    || !refusal.reason().equals("IRREVERSIBLE")) {
                return CompletableFuture.failedFuture(failure);
            }
            if (!feedback.confirm(
                    "This cannot be undone", refusal.data().get("problem").asText() + ".")) {
                return CompletableFuture.failedFuture(new CancellationException());
            }
            return world.call(new RpcRequest<>(
                    request.method(),
                    request.params().with("confirm", Value.of(true)),
                    request.upload(),
                    request.reader()));
        });
    }
}
