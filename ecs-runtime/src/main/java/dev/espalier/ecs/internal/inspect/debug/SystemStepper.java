package dev.espalier.ecs.internal.inspect.debug;

import dev.espalier.ecs.internal.access.LoopAccess;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Stops a world for a breakpoint or a step. A pause never interrupts a tick, since the earlier systems would then run
 * twice. Either the tick runs to its end, or the game's thread waits between two systems.
 */
final class SystemStepper {
    private static final long POLL_NANOS = 2_000_000;

    private final LoopAccess loop;
    private final Consumer<@Nullable String> holdPause;
    private boolean wanted;
    private @Nullable String holder;
    private @Nullable String heldAfter;
    private boolean ownsHold;
    private boolean inSync;

    SystemStepper(LoopAccess loop, Consumer<@Nullable String> holdPause) {
        this.loop = loop;
        this.holdPause = holdPause;
    }

    /** The system after which the game's thread waits, or null. */
    @Nullable
    String heldAfter() {
        return heldAfter;
    }

    /** Whether the thread is to be held after the next system. */
    boolean isPending() {
        return wanted;
    }

    void setInSync(boolean now) {
        inSync = now;
    }

    /** Stops the world for a breakpoint hit. */
    void stop(BreakpointStopMode stop, @Nullable String subscription) {
        if (stop == BreakpointStopMode.NEVER) {
            return;
        }
        boolean frozen = loop.isPaused() && loop.stepsLeft() == 0;
        holdPause.accept(subscription);
        loop.setPaused(true);
        if (!frozen && !inSync) {
            loop.step(1);
            if (stop == BreakpointStopMode.SYSTEM) {
                want(subscription);
            }
        }
    }

    /** Lets one more system run. */
    void step(@Nullable String subscription) {
        holdPause.accept(subscription);
        loop.setPaused(true);
        loop.step(1);
        want(subscription);
    }

    private void want(@Nullable String subscription) {
        wanted = true;
        holder = subscription;
    }

    /** A tick has ended with no hold. A step that began at that tick's last system goes on into the next. */
    void tickEnded() {
        if (wanted && ownsHold && loop.isPaused()) {
            loop.step(1);
        } else {
            wanted = false;
        }
        ownsHold = false;
    }

    /** If a hold was requested, waits here and serves calls. Returns whether it waited. */
    boolean holdIfWanted(String system) {
        // An editor action may tick the world, and no call can be served until that one is over.
        if (!wanted || inSync) {
            return false;
        }
        wanted = false;
        if (loop.stepsLeft() == 0) {
            return false;
        }
        heldAfter = system;
        loop.setPaused(true);
        try {
            while (loop.isPaused() && loop.stepsLeft() == 0) {
                loop.sync();
                if (Thread.currentThread().isInterrupted()) {
                    endHold();
                } else if (loop.isPaused() && loop.stepsLeft() == 0) {
                    LockSupport.parkNanos(POLL_NANOS);
                }
            }
        } finally {
            heldAfter = null;
            ownsHold = wanted;
        }
        return true;
    }

    void release(String subscription) {
        if (subscription.equals(holder)) {
            endHold();
        }
    }

    /** Ends a hold. If someone still wants a pause, that begins at the end of the tick. */
    void endHold() {
        wanted = false;
        if (heldAfter != null && loop.isPaused() && loop.stepsLeft() == 0) {
            loop.step(1);
        }
    }
}
