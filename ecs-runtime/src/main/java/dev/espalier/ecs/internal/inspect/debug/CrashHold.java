package dev.espalier.ecs.internal.inspect.debug;

import dev.espalier.ecs.internal.access.LoopAccess;
import dev.espalier.ecs.internal.inspect.protocol.DebugMessages.CrashReport;
import dev.espalier.ecs.internal.inspect.protocol.DebugMessages.HeldCrash;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Keeps the game's thread where an exception was caught, and serves calls there. A resume or a step drops the exception.
 * It is let through on request, and once every client that holds it has gone.
 */
final class CrashHold {
    private static final long POLL_NANOS = 2_000_000;

    /** The exception may end the process, and the client that asked for that is to get its answer first. */
    private static final long ANSWER_MILLIS = 150;

    private final LoopAccess loop;
    private final Consumer<@Nullable String> holdPause;
    private final List<@Nullable String> holders = new ArrayList<>();
    private volatile Runnable whileHeld = () -> {};
    private @Nullable CrashReport report;
    private long number;
    private boolean asked;

    CrashHold(LoopAccess loop, Consumer<@Nullable String> holdPause) {
        this.loop = loop;
        this.holdPause = holdPause;
    }

    /** Any thread. */
    void runWhileHeld(Runnable work) {
        whileHeld = work;
    }

    /** Null unless the game is held. */
    @Nullable
    HeldCrash describe() {
        return report == null
                ? null
                : new HeldCrash(report, number, loop.recentEdits().canUndo());
    }

    boolean isHeld() {
        return report != null;
    }

    /** Whether the exception will reach the game as soon as this sync point is over. */
    boolean isLettingThrough() {
        return isHeld() && holders.isEmpty();
    }

    /** Waits for a decision, and returns whether the game goes on. A null subscription holds until it is told. */
    boolean hold(CrashReport crash, long hit, List<@Nullable String> subscriptions) {
        boolean wasPaused = loop.isPaused();
        for (String subscription : subscriptions) {
            holdPause.accept(subscription);
            loop.setPaused(true);
        }
        holders.addAll(subscriptions);
        report = crash;
        number = hit;
        asked = false;
        try {
            while (isWaiting()) {
                LockSupport.parkNanos(POLL_NANOS);
                whileHeld.run();
                loop.sync();
                if (Thread.currentThread().isInterrupted()) {
                    holders.clear();
                }
            }
            boolean goesOn = !holders.isEmpty();
            if (!goesOn && !wasPaused) {
                loop.setPaused(false);
            }
            if (asked) {
                awaitAnswer();
            }
            return goesOn;
        } finally {
            report = null;
            holders.clear();
        }
    }

    private boolean isWaiting() {
        return !holders.isEmpty() && loop.isPaused() && loop.stepsLeft() == 0;
    }

    private static void awaitAnswer() {
        try {
            Thread.sleep(ANSWER_MILLIS);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }

    /** Says whether there was an exception to let through. */
    boolean rethrow() {
        asked = isHeld();
        close();
        return asked;
    }

    void release(String subscription) {
        holders.removeIf(subscription::equals);
    }

    void close() {
        holders.clear();
    }
}
