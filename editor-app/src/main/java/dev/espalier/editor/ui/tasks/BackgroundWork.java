package dev.espalier.editor.ui.tasks;

import dev.espalier.inspector.internal.server.link.DaemonThreads;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.Executor;

/** Runs blocking work on daemon threads. It needs no JavaFX. */
public final class BackgroundWork {
    static final Executor THREADS = DaemonThreads.pool("work");

    private BackgroundWork() {}

    /** Starts at once. The future completes on the work's thread. */
    public static <T> CompletableFuture<T> start(Callable<T> work) {
        return CompletableFuture.supplyAsync(
                () -> {
                    try {
                        return work.call();
                    } catch (Exception e) {
                        throw new CompletionException(e);
                    }
                },
                THREADS);
    }
}
