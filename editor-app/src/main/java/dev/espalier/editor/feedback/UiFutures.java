package dev.espalier.editor.feedback;

import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.ExecutionException;
import javafx.application.Platform;

/** Brings the outcome of other threads' work to the UI thread. */
public final class UiFutures {
    private UiFutures() {}

    /** A future that completes on the UI thread, and whose cancellation cancels its source. */
    @SuppressWarnings("FutureReturnValueIgnored") // The failures go to the returned future.
    public static <T> CompletableFuture<T> onUi(CompletableFuture<T> source) {
        CompletableFuture<T> result = new CompletableFuture<>();
        source.whenComplete((value, failure) -> Platform.runLater(() -> {
            if (failure == null) {
                result.complete(value);
            } else {
                result.completeExceptionally(cause(failure));
            }
        }));
        result.whenComplete((value, failure) -> {
            if (result.isCancelled()) {
                source.cancel(true);
            }
        });
        return result;
    }

    /** The failure without the wrappers that futures put around it. */
    public static Throwable cause(Throwable failure) {
        Throwable cause = failure;
        while ((cause instanceof CompletionException || cause instanceof ExecutionException)
                && cause.getCause() != null) {
            cause = cause.getCause();
        }
        return cause;
    }

    /** Waits, off the UI thread, and abandons the future when the waiting thread is interrupted. */
    public static <T> T await(CompletableFuture<T> future) throws InterruptedException, ExecutionException {
        try {
            return future.get();
        } catch (InterruptedException cancelled) {
            future.cancel(true);
            throw cancelled;
        }
    }
}
