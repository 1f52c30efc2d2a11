package dev.espalier.editor.ui.tasks;

import java.util.ArrayDeque;
import java.util.Queue;
import java.util.concurrent.CompletableFuture;
import java.util.function.Supplier;

/** A queue that starts each asynchronous task when the previous one has ended. For one thread. */
public final class SerialTaskQueue {
    private final Queue<Runnable> waiting = new ArrayDeque<>();
    private boolean busy;
    private boolean draining;
    private final Runnable idleChanged;

    /** Calls {@code idleChanged} whenever {@link #idle} may have changed. */
    public SerialTaskQueue(Runnable idleChanged) {
        this.idleChanged = idleChanged;
    }

    /** A task whose future is cancelled while it is queued never starts. */
    public <T> CompletableFuture<T> submit(Supplier<CompletableFuture<T>> work) {
        CompletableFuture<T> result = new CompletableFuture<>();
        waiting.add(() -> start(work, result));
        drain();
        return result;
    }

    public boolean idle() {
        return !busy && waiting.isEmpty();
    }

    @SuppressWarnings("FutureReturnValueIgnored") // The failure goes to the result.
    private <T> void start(Supplier<CompletableFuture<T>> work, CompletableFuture<T> result) {
        if (result.isDone()) {
            return;
        }
        busy = true;
        CompletableFuture.completedFuture(work).thenCompose(Supplier::get).whenComplete((value, failure) -> {
            busy = false;
            UiFutures.settle(result, value, failure);
            drain();
        });
    }

    // A loop, since a held-down undo key queues many tasks that end at once.
    private void drain() {
        if (draining) {
            return;
        }
        draining = true;
        while (!busy && !waiting.isEmpty()) {
            waiting.remove().run();
        }
        draining = false;
        idleChanged.run();
    }
}
