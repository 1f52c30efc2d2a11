package dev.espalier.editor.ui.tasks;

import java.util.concurrent.CompletableFuture;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Runs one task at a time, and keeps only the newest of those that are waiting. For the UI thread. */
public final class LatestTaskRunner {
    private @Nullable Supplier<CompletableFuture<?>> waiting;
    private boolean busy;

    /** The task must handle its own failure. */
    @SuppressWarnings("FutureReturnValueIgnored")
    public void run(Supplier<CompletableFuture<?>> work) {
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

    public void dropWaiting() {
        waiting = null;
    }

    public boolean hasWaiting() {
        return waiting != null;
    }
}
