package dev.espalier.editor.testing;

import java.time.Duration;
import java.util.Optional;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Future;
import java.util.concurrent.FutureTask;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import javafx.application.Platform;
import org.awaitility.Awaitility;
import org.awaitility.core.ConditionFactory;
import org.testfx.api.FxToolkit;

/** Reaches the UI thread from a test's thread. What is thrown there is thrown here. */
public final class Fx {
    private static final Duration PATIENCE = Duration.ofSeconds(Long.getLong("espalier.test.patience", 60));
    private static boolean started;

    private Fx() {}

    public static void run(Runnable action) {
        get(() -> {
            action.run();
            return true;
        });
    }

    public static <T> T get(Callable<T> reader) {
        start();
        FutureTask<T> task = new FutureTask<>(reader);
        if (Platform.isFxApplicationThread()) {
            task.run();
        } else {
            Platform.runLater(task);
        }
        return join(task);
    }

    /** Starts something on the UI thread and waits for its result. */
    public static <T> T await(Callable<CompletableFuture<T>> starter) {
        return join(get(starter));
    }

    /** Waits until a condition, read on the UI thread, holds. */
    public static void until(Callable<Boolean> condition) {
        patiently().until(() -> get(condition));
    }

    /** Waits until a search on the UI thread finds something, and returns what that same search found. */
    public static <T> T present(Callable<Optional<T>> search) {
        return patiently().until(() -> get(search), Optional::isPresent).orElseThrow();
    }

    /** Waits until assertions, run on the UI thread, pass. */
    public static void eventually(Runnable assertions) {
        patiently().untilAsserted(() -> run(assertions));
    }

    /** Awaitility, with limits that suit a busy machine. */
    public static ConditionFactory patiently() {
        return Awaitility.await()
                .atMost(PATIENCE)
                .pollDelay(Duration.ZERO)
                .pollInterval(Duration.ofMillis(40))
                .dontCatchUncaughtExceptions();
    }

    private static synchronized void start() {
        if (!started) {
            try {
                FxToolkit.registerPrimaryStage();
            } catch (TimeoutException failure) {
                throw new IllegalStateException("JavaFX did not start", failure);
            }
            Platform.setImplicitExit(false);
            started = true;
        }
    }

    private static <T> T join(Future<T> future) {
        try {
            return future.get(PATIENCE.toSeconds(), TimeUnit.SECONDS);
        } catch (ExecutionException failure) {
            if (failure.getCause() instanceof Error error) {
                throw error;
            }
            throw failure.getCause() instanceof RuntimeException cause
                    ? cause
                    : new IllegalStateException(failure.getCause());
        } catch (InterruptedException | TimeoutException failure) {
            throw new IllegalStateException(failure);
        }
    }
}
