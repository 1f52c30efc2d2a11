package dev.espalier.editor.ui.tasks;

import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.function.Supplier;
import javafx.application.Platform;

/** Runs a task repeatedly on the UI thread, with a delay after each run, whether it succeeded or failed. */
public final class RepeatingTask implements AutoCloseable {
    private final int delayMillis;
    private final Supplier<CompletableFuture<?>> round;
    private boolean closed;

    public RepeatingTask(int restMillis, Supplier<CompletableFuture<?>> round) {
        this.delayMillis = restMillis;
        this.round = round;
        scheduleNext();
    }

    private void scheduleNext() {
        CompletableFuture.delayedExecutor(delayMillis, TimeUnit.MILLISECONDS, Platform::runLater)
                .execute(this::run);
    }

    @SuppressWarnings("FutureReturnValueIgnored") // A round that fails is followed by the next one.
    private void run() {
        if (!closed) {
            round.get().whenComplete((done, failure) -> scheduleNext());
        }
    }

    @Override
    public void close() {
        closed = true;
    }
}
