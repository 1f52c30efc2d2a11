package dev.espalier.editor.ui.tasks;

import dev.espalier.inspector.internal.client.WorldClient;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Executor;
import java.util.concurrent.TimeUnit;
import java.util.function.DoubleConsumer;
import javafx.application.Platform;
import org.jspecify.annotations.Nullable;

/** Brings the outcome of other threads' work to the UI thread. */
public final class UiFutures {
    private UiFutures() {}

    /** A future that completes on the UI thread, and whose cancellation cancels its source. */
    @SuppressWarnings("FutureReturnValueIgnored") // The failures go to the returned future.
    public static <T> CompletableFuture<T> onUi(CompletableFuture<T> source) {
        CompletableFuture<T> result = new CompletableFuture<>();
        source.whenComplete((value, failure) -> Platform.runLater(() -> settle(result, value, failure)));
        result.whenComplete((value, failure) -> {
            if (result.isCancelled()) {
                source.cancel(true);
            }
        });
        return result;
    }

    /** Runs each action on the UI thread after a delay. */
    public static Executor delayed(int millis) {
        return CompletableFuture.delayedExecutor(millis, TimeUnit.MILLISECONDS, Platform::runLater);
    }

    /** Completes a future with another one's outcome. */
    public static <T> void settle(CompletableFuture<T> future, T value, @Nullable Throwable failure) {
        if (failure == null) {
            future.complete(value);
        } else {
            future.completeExceptionally(cause(failure));
        }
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

    /** Turns a transfer's bytes into the fraction that a progress bar shows. */
    public static WorldClient.Progress fraction(DoubleConsumer progress) {
        return (done, total) -> progress.accept(total > 0 && done < total ? (double) done / total : -1);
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
