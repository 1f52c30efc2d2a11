package dev.espalier.editor.feedback;

import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.function.Supplier;
import javafx.application.Platform;

/** Starts some work on the UI thread again and again, resting after each round has ended, however it ended. */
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
