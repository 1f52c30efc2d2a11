package dev.espalier.ecs.internal.access;

import dev.espalier.ecs.error.EcsException;
import dev.espalier.reflect.internal.library.OpenBatches;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.IdentityHashMap;
import java.util.Map;
import java.util.concurrent.locks.LockSupport;
import org.jspecify.annotations.Nullable;

/**
 * The inspector's latest changes to a running game. Nothing can tell beforehand what a system takes for granted, so
 * when one throws, the exception is kept from the game's loop and the newest change is taken back at the end of the
 * frame. With no change left to take back, the exception passes as it would have without the inspector.
 */
public final class RecentEdits {
    private static final int MAX_CHANGES = 100;

    /** The inverse of a larger patch takes too much of the game's heap to be kept for long. */
    private static final int MAX_LASTING_EDITS = 500;

    private static final int LARGE_CHANGE_TICKS = 60;
    private static final long VERDICT_NANOS = 250_000_000;
    private static final long POLL_NANOS = 500_000;

    /** A change that can be taken back. */
    public static final class Applied {
        private final Runnable takeBack;
        private final long lastTick;
        private final long frame;
        private volatile boolean judged;
        private volatile @Nullable String refusal;

        private Applied(Runnable takeBack, long lastTick, long frame) {
            this.takeBack = takeBack;
            this.lastTick = lastTick;
            this.frame = frame;
        }

        /** Waits a moment for the game's next frame, and throws if the change was taken back. Not on its thread. */
        public void awaitNextFrame() {
            for (long start = System.nanoTime(); !judged && System.nanoTime() - start < VERDICT_NANOS; ) {
                LockSupport.parkNanos(POLL_NANOS);
            }
            if (refusal != null) {
                throw new EcsException(EcsException.Reason.GAME_FAILED, refusal);
            }
        }
    }

    private final LoopAccess loop;
    private final Deque<Applied> changes = new ArrayDeque<>();
    private final Map<Object, OpenBatches> batches = new IdentityHashMap<>();
    private volatile boolean abandoned;
    private @Nullable String fault;
    private boolean applying;
    private int takenBack;
    private String lastNotice = "";

    RecentEdits(LoopAccess loop) {
        this.loop = loop;
    }

    /** Makes a change, during which {@link #absorbFromListener} holds. {@link #add} must follow. */
    public void apply(Runnable change) {
        applying = true;
        try {
            change.run();
        } finally {
            applying = false;
        }
    }

    /** Keeps the way back from the change just made, and takes it at once if a listener threw on hearing of it. */
    public Applied add(Runnable takeBack, int edits) {
        long lastTick = edits > MAX_LASTING_EDITS ? loop.tick() + LARGE_CHANGE_TICKS : Long.MAX_VALUE;
        Applied applied = new Applied(takeBack, lastTick, loop.frames());
        if (changes.size() == MAX_CHANGES) {
            changes.removeFirst();
        }
        changes.add(applied);
        if (fault != null && takeBackNewest()) {
            applied.awaitNextFrame();
        }
        return applied;
    }

    /** Whether an exception from the engine's listeners is taken care of here. */
    public boolean absorbFromListener(Throwable thrown) {
        if (applying && fault == null) {
            fault = describe("a listener", thrown);
        }
        return applying;
    }

    /** Called before each system. */
    public void beforeSystem(Object system) {
        if (!changes.isEmpty()) {
            batches.computeIfAbsent(system, OpenBatches::new).beforeSystem();
        }
    }

    /** Whether what a system threw is taken care of here, so that the frame goes on with the next system. */
    public boolean absorb(Object system, String name, Throwable thrown) {
        if (changes.isEmpty() || abandoned || thrown instanceof OutOfMemoryError) {
            return false;
        }
        OpenBatches open = batches.get(system);
        if (open != null) {
            open.endBegun();
        }
        if (fault == null) {
            fault = describe(name, thrown);
            // The game's own bug may be the cause, and then its author needs the stack.
            System.err.println("Espalier: " + name + " threw, so the latest edit is being taken back");
            thrown.printStackTrace();
        }
        return true;
    }

    private static String describe(String thrower, Throwable thrown) {
        StackTraceElement[] stack = thrown.getStackTrace();
        String place = stack.length == 0 || stack[0].getFileName() == null
                ? ""
                : " at " + stack[0].getFileName() + ":" + stack[0].getLineNumber();
        return thrower + " threw " + thrown + place;
    }

    /** The sync point, before any new change. */
    void atSync() {
        if (abandoned) {
            abandoned = false;
            changes.clear();
            batches.clear();
            fault = null;
        }
        if (changes.isEmpty()) {
            return;
        }
        if (fault != null && takeBackNewest()) {
            takenBack++;
        }
        changes.removeIf(change -> {
            change.judged = change.frame < loop.frames();
            return change.lastTick < loop.tick();
        });
    }

    /** False while the engine is held within a frame, where it takes no structural change. */
    private boolean takeBackNewest() {
        Applied newest = changes.removeLast();
        String notice = fault + ", so the edit was taken back";
        try {
            apply(newest.takeBack);
        } catch (RuntimeException e) {
            if (e instanceof EcsException refusal && refusal.reason() == EcsException.Reason.ITERATING) {
                changes.add(newest);
                return false;
            }
            notice = fault + ", and the edit could not be taken back: " + e.getMessage();
        }
        fault = null;
        lastNotice = notice;
        newest.refusal = notice;
        newest.judged = true;
        return true;
    }

    /** Forgets every change, once the inspector has gone. Any thread. */
    void abandon() {
        abandoned = true;
    }

    /** How many changes a system's exception has taken back. */
    public int takenBack() {
        return takenBack;
    }

    /** What happened to the last of those, in words. */
    public String lastNotice() {
        return lastNotice;
    }
}
