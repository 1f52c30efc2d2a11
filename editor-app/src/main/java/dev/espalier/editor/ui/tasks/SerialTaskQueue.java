package dev.espalier.editor.ui.tasks;

import java.util.ArrayDeque;
import java.util.Queue;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletableFuture;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** A queue that starts each asynchronous task when the previous one has ended. Any thread may use it. */
public final class SerialTaskQueue {
    private final Queue<Runnable> waiting = new ArrayDeque<>();
    private boolean busy;
    private boolean draining;
    private final Runnable idleChanged;

    public SerialTaskQueue() {
        this(() -> {});
    }

    /** Calls {@code idleChanged} whenever {@link #idle} may have changed. */
    public SerialTaskQueue(Runnable idleChanged) {
        this.idleChanged = idleChanged;
    }

    /** A task starts on the thread that ended the one before it, and never if its future is cancelled first. */
    public synchronized <T> CompletableFuture<T> submit(Supplier<CompletableFuture<T>> work) {
        CompletableFuture<T> result = new CompletableFuture<>();
        waiting.add(() -> start(work, result));
        drain();
        return result;
    }

    /** Queues work that blocks. It runs, and its future completes, on a background thread. */
    public <T> CompletableFuture<T> submitBlocking(Callable<T> work) {
        return submit(() -> BackgroundWork.start(work));
    }

    /** Drops the tasks that have not started. Their futures never complete. */
    public synchronized void clear() {
        waiting.clear();
    }

    public synchronized boolean idle() {
        return !busy && waiting.isEmpty();
    }

    @SuppressWarnings("FutureReturnValueIgnored") // The failure goes to the result.
    private <T> void start(Supplier<CompletableFuture<T>> work, CompletableFuture<T> result) {
        if (result.isDone()) {
            return;
        }
        busy = true;
        CompletableFuture.completedFuture(work)
                .thenCompose(Supplier::get)
                .whenComplete((value, failure) -> finish(result, value, failure));
    }

    private synchronized <T> void finish(CompletableFuture<T> result, T value, @Nullable Throwable failure) {
        busy = false;
        UiFutures.settle(result, value, failure);
        drain();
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
