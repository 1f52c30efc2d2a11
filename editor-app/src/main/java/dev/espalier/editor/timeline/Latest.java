package dev.espalier.editor.timeline;

import java.util.concurrent.CompletableFuture;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Runs one task at a time, and keeps only the newest of those that are waiting. For the UI thread. */
final class Latest {
    private @Nullable Supplier<CompletableFuture<?>> waiting;
    private boolean busy;

    /** The task must handle its own failure. */
    @SuppressWarnings("FutureReturnValueIgnored")
    void run(Supplier<CompletableFuture<?>> work) {
        if (busy) {
            waiting = work;
            return;
        }
        busy = true;
        work.get().whenComplete((done, failure) -> {
            Supplier<CompletableFuture<?>> next = waiting;
            busy = false;
            waiting = null;
            if (next != null) {
                run(next);
            }
        });
    }

    void dropWaiting() {
        waiting = null;
    }

    boolean hasWaiting() {
        return waiting != null;
    }
}
