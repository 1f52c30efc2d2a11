package dev.espalier.editor.ui.tasks;

import java.util.concurrent.CompletableFuture;
import java.util.function.Supplier;

/** Runs a task repeatedly on the UI thread, with a delay after each run, whether it succeeded or failed. */
public final class RepeatingTask implements AutoCloseable {
    private final int delayMillis;
    private final Supplier<CompletableFuture<?>> round;
    private boolean running;
    /** Whether a round, or the delay after it, is in progress. */
    private boolean busy;

    /** Starts a task whose first round follows one delay. */
    public RepeatingTask(int delayMillis, Supplier<CompletableFuture<?>> round) {
        this(delayMillis, round, true);
        scheduleNext();
    }

    private RepeatingTask(int delayMillis, Supplier<CompletableFuture<?>> round, boolean started) {
        this.delayMillis = delayMillis;
        this.round = round;
        running = started;
        busy = started;
    }

    /** Makes a task that waits for {@link #setRunning}. */
    public static RepeatingTask stopped(int delayMillis, Supplier<CompletableFuture<?>> round) {
        return new RepeatingTask(delayMillis, round, false);
    }

    /** A start runs a round at once, unless the last one ended less than the delay ago. */
    @SuppressWarnings("FutureReturnValueIgnored") // A round that fails is followed by the next one.
    public void setRunning(boolean now) {
        running = now;
        if (running && !busy) {
            busy = true;
            round.get().whenComplete((done, failure) -> scheduleNext());
        }
    }

    public boolean isRunning() {
        return running;
    }

    private void scheduleNext() {
        UiFutures.delayed(delayMillis).execute(() -> {
            busy = false;
            setRunning(running);
        });
    }

    @Override
    public void close() {
        running = false;
    }
}
