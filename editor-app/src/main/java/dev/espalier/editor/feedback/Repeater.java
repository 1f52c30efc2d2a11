package dev.espalier.editor.feedback;

import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.function.Supplier;
import javafx.application.Platform;

/** Runs a task repeatedly on the UI thread, with a delay after each run, whether it succeeded or failed. */
public final class Repeater implements AutoCloseable {
    private final int restMillis;
    private final Supplier<CompletableFuture<?>> round;
    private boolean closed;

    public Repeater(int restMillis, Supplier<CompletableFuture<?>> round) {
        this.restMillis = restMillis;
        this.round = round;
        rest();
    }

    private void rest() {
        CompletableFuture.delayedExecutor(restMillis, TimeUnit.MILLISECONDS, Platform::runLater)
                .execute(this::run);
    }

    @SuppressWarnings("FutureReturnValueIgnored") // A round that fails is followed by the next one.
    private void run() {
        if (!closed) {
            round.get().whenComplete((done, failure) -> rest());
        }
    }

    @Override
    public void close() {
        closed = true;
    }
}
