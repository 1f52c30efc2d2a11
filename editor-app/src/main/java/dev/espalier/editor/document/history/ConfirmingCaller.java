package dev.espalier.editor.document.history;

import dev.espalier.ecs.internal.inspect.protocol.RpcCall;
import dev.espalier.editor.ui.tasks.UiFutures;
import dev.espalier.editor.ui.tasks.UserFeedback;
import dev.espalier.inspector.internal.client.RpcException;
import dev.espalier.reflect.value.Value;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CompletableFuture;

/** Asks the user when the world says that a patch cannot be undone, and sends it again if they agree. */
record ConfirmingCaller(WorldCaller world, UserFeedback feedback) implements WorldCaller {
    @Override
    public <T> CompletableFuture<T> call(RpcCall<T> request) {
        return world.call(request).exceptionallyCompose(failure -> {
            if (!(UiFutures.cause(failure) instanceof RpcException refusal)
                    || !refusal.reason().equals("IRREVERSIBLE")) {
                return CompletableFuture.failedFuture(failure);
            }
            if (!feedback.confirm(
                    "This cannot be undone", refusal.data().get("problem").asText() + ".")) {
                return CompletableFuture.failedFuture(new CancellationException());
            }
            return world.call(request.encode().with("confirm", Value.of(true)));
        });
    }
}
