package dev.espalier.editor.ui.tasks;

import java.util.concurrent.CompletableFuture;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Runs one task at a time, and keeps only the newest of those that are waiting. For the UI thread. */
public final class LatestTaskRunner {
    private @Nullable Supplier<CompletableFuture<?>> waiting;
    private CompletableFuture<@Nullable Object> finished = CompletableFuture.completedFuture(true);
    private boolean outdated;

    /** Starts a task, or else makes it follow the one that is running, in place of any that waits. */
    public void run(Supplier<CompletableFuture<?>> work) {
        if (finished.isDone()) {
            finished = new CompletableFuture<>();
            start(work);
        } else {
            waiting = work;
            outdated = true;
        }
    }

    @SuppressWarnings("FutureReturnValueIgnored") // The last task's failure goes to finished().
    private void start(Supplier<CompletableFuture<?>> work) {
        waiting = null;
        outdated = false;
        CompletableFuture.completedFuture(work).thenCompose(Supplier::get).whenComplete((value, failure) -> {
            if (waiting == null) {
                UiFutures.settle(finished, value, failure);
            } else {
                start(waiting);
            }
        });
    }

    /** Drops the task that waits, and marks the one that is running as outdated. */
    public void cancel() {
        waiting = null;
        outdated = true;
    }

    /** Whether the running task should discard its result, because a newer task waits or it was cancelled. */
    public boolean isOutdated() {
        return outdated;
    }

    /** Completes with the outcome of the last task, once none is left to run. */
    public CompletableFuture<?> finished() {
        return finished;
    }
}
