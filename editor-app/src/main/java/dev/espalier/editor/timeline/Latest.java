package dev.espalier.editor.timeline;

import java.util.concurrent.CompletableFuture;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Runs one piece of work at a time, and of those that wait only the newest. For the UI thread. */
final class Latest {
    private @Nullable Supplier<CompletableFuture<?>> waiting;
    private boolean busy;

    /** The work deals with its own failure. */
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
