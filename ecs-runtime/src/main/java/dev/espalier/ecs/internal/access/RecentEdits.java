package dev.espalier.ecs.internal.access;

import dev.espalier.ecs.error.EcsException;
import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.Collections;
import java.util.Deque;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.locks.LockSupport;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Keeps the inspector's latest changes to a running game, so that one can be rolled back. When a system throws and no
 * client is there to decide, the {@link CrashGuard} has the newest change rolled back at the end of the frame. A system
 * that keeps throwing is reported and runs as far as it gets.
 */
public final class RecentEdits {
    private static final int MAX_CHANGES = 100;

    /** The inverse of a larger patch takes too much of the game's heap to be kept for long. */
    private static final int MAX_LASTING_EDITS = 500;

    private static final int LARGE_CHANGE_TICKS = 60;
    private static final int QUIET_FRAMES = 600;
    private static final Pattern LIBRARY = Pattern.compile(
            "java\\.|jdk\\.|kotlin\\.|com\\.badlogic\\.|com\\.artemis\\.|com\\.github\\.quillraven\\.fleks\\.");
    private static final Pattern PACKAGE = Pattern.compile("\\b(?:[a-z]\\w*+\\.)++(?=[A-Z])");
    private static final long FRAME_TIMEOUT_NANOS = 250_000_000;
    private static final long POLL_NANOS = 500_000;

    /** A change that can be rolled back. */
    public static final class Applied {
        private final Runnable takeBack;
        private final List<?> inverse;
        private final boolean isUndo;
        private final long tick;
        private final long nanos = System.nanoTime();

        /** Whether every system has run since, and none threw. */
        private boolean survived;

        private volatile boolean judged;
        private volatile @Nullable String refusal;

        private Applied(Runnable takeBack, List<?> inverse, boolean isUndo, long tick) {
            this.takeBack = takeBack;
            this.inverse = inverse;
            this.isUndo = isUndo;
            this.tick = tick;
        }

        /** Waits briefly for the next frame, and throws if the change was rolled back. Call off the game's thread. */
        public void awaitNextFrame() {
            for (long start = System.nanoTime(); !judged && System.nanoTime() - start < FRAME_TIMEOUT_NANOS; ) {
                LockSupport.parkNanos(POLL_NANOS);
            }
            if (refusal != null) {
                throw new EcsException(EcsException.Reason.GAME_FAILED, refusal);
            }
        }
    }

    private final LoopAccess loop;
    private final Deque<Applied> changes = new ArrayDeque<>();
    private final OverwriteDetector overwrites = new OverwriteDetector(this::note);

    private final IdentityHashMap<Object, Long> lastThrows = new IdentityHashMap<>();
    private final Set<Object> failing = Collections.newSetFromMap(new IdentityHashMap<>());
    private volatile boolean abandoned;
    private @Nullable String fault;
    private boolean applying;
    private boolean anyLarge;
    /** No entry of {@link #lastThrows} is older, so that most frames need not look at them. */
    private long oldestThrow;

    private int notices;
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

    /**
     * Records how to roll back the change just made, and rolls it back at once if it made a listener throw.
     *
     * @param edits what the client sent, which is an undo if it is the {@code inverse} of an earlier change
     */
    public Applied add(Runnable takeBack, List<?> edits, List<?> inverse) {
        boolean isUndo = changes.stream().anyMatch(change -> !change.isUndo && change.inverse.equals(edits));
        Applied applied = new Applied(takeBack, inverse, isUndo, loop.tick());
        if (changes.size() == MAX_CHANGES) {
            changes.removeFirst();
        }
        changes.add(applied);
        if (fault != null && takeBackNewest()) {
            applied.awaitNextFrame();
        }
        return applied;
    }

    /** Whether an exception from the engine's listeners is handled here. */
    public boolean absorbFromListener(Throwable thrown) {
        if (applying && fault == null) {
            fault = describe("a listener", thrown);
        }
        return applying;
    }

    /** Whether there is an edit to blame, or a system still throws after one. */
    boolean isGuarding() {
        return !abandoned && (!changes.isEmpty() || !lastThrows.isEmpty());
    }

    /** How long ago the newest change was made, or the largest long if there is none. */
    public long nanosSinceChange() {
        return abandoned || changes.isEmpty() ? Long.MAX_VALUE : System.nanoTime() - changes.getLast().nanos;
    }

    /** Whether an edit may have caused what a system threw. */
    public boolean mayBlame(Object system, Throwable thrown) {
        return !abandoned
                && (!changes.isEmpty() || lastThrows.containsKey(system))
                && !(thrown instanceof OutOfMemoryError);
    }

    /** Has the newest change rolled back at the next sync point, unless that would only lose work. */
    void blame(Object system, GameCrash crash) {
        String name = crash.thrower();
        Throwable thrown = crash.thrown();
        boolean again = lastThrows.containsKey(system);
        lastThrows.put(system, loop.frames());
        if (fault != null || failing.contains(system)) {
            return;
        }
        if (again && (changes.isEmpty() || changes.getLast().survived)) {
            // The game may have acted on the edit already, and then rolling back more would only lose work.
            failing.add(system);
            note("Undo more, delete the entity or switch the system off: " + describe(name + " still", thrown));
        } else if (changes.getLast().survived && changes.getLast().isUndo) {
            // Rolling it back would repeat what the user withdrew, such as a delete, with no way to undo that again.
            note("Nothing was taken back, since the latest change was an undo: " + describe(name, thrown));
            System.err.println("Espalier: " + name + " threw after an undo, which stays");
            thrown.printStackTrace();
        } else {
            fault = describe(name, thrown);
            // The game's own bug may be the cause, and then its author needs the stack.
            System.err.println("Espalier: " + name + " threw, so the latest edit is being taken back");
            thrown.printStackTrace();
        }
    }

    /** Whether there is a change for {@link #undoNewest}. Taking back an undo would repeat what the user withdrew. */
    public boolean canUndo() {
        return !abandoned && !changes.isEmpty() && !changes.getLast().isUndo;
    }

    /** Rolls back the newest change, whichever client made it. One that is refused for good is dropped. */
    public void undoNewest() {
        if (!canUndo()) {
            throw new EcsException(EcsException.Reason.ILLEGAL_STATE, "there is no edit to undo");
        }
        try {
            rollBackNewest();
        } finally {
            fault = null;
        }
    }

    private void rollBackNewest() {
        Applied newest = changes.removeLast();
        // The rollback is no overwrite by the game.
        overwrites.clear();
        try {
            apply(newest.takeBack);
        } catch (RuntimeException e) {
            if (isPostponed(e)) {
                changes.add(newest);
            }
            throw e;
        }
    }

    /** An engine that is stopped within a frame accepts no structural change. */
    private static boolean isPostponed(RuntimeException failure) {
        return failure instanceof EcsException refusal && refusal.reason() == EcsException.Reason.ITERATING;
    }

    /** Says what was thrown, and where in the game's own code. */
    public static String describe(String thrower, Throwable thrown) {
        String place = Arrays.stream(thrown.getStackTrace())
                .filter(frame -> frame.getFileName() != null
                        && !LIBRARY.matcher(frame.getClassName()).lookingAt())
                .map(frame ->
                        " at " + frame.getFileName() + (frame.getLineNumber() > 0 ? ":" + frame.getLineNumber() : ""))
                .findFirst()
                .orElse("");
        String message = thrown.getMessage() == null
                ? ""
                : ": " + PACKAGE.matcher(thrown.getMessage()).replaceAll("");
        return thrower + " threw " + thrown.getClass().getSimpleName() + place + message;
    }

    /** Runs at the sync point, before any new change. */
    void atSync() {
        if (abandoned) {
            abandoned = false;
            changes.clear();
            overwrites.clear();
            lastThrows.clear();
            failing.clear();
            fault = null;
        }
        if (!lastThrows.isEmpty() && !loop.isPaused() && loop.frames() - oldestThrow > QUIET_FRAMES) {
            lastThrows.values().removeIf(frame -> loop.frames() - frame > QUIET_FRAMES);
            failing.retainAll(lastThrows.keySet());
            oldestThrow = lastThrows.isEmpty() ? loop.frames() : Collections.min(lastThrows.values());
        }
        // Changes outlast their client, and a frame with nobody connected must not allocate.
        if (changes.isEmpty() || (fault == null && !anyLarge && changes.getLast().survived)) {
            return;
        }
        boolean quiet = fault == null;
        if (!quiet) {
            Applied newest = changes.getLast();
            if (takeBackNewest()) {
                note(Objects.requireNonNull(newest.refusal));
            }
        }
        changes.removeIf(change -> {
            change.judged = true;
            change.survived |= quiet && change.tick < loop.tick();
            return change.inverse.size() > MAX_LASTING_EDITS && change.tick + LARGE_CHANGE_TICKS < loop.tick();
        });
        anyLarge = changes.stream().anyMatch(change -> change.inverse.size() > MAX_LASTING_EDITS);
    }

    /** Returns false if it has to wait for the end of the frame. */
    private boolean takeBackNewest() {
        Applied newest = changes.getLast();
        String notice = "The edit was taken back, because " + fault;
        try {
            rollBackNewest();
        } catch (RuntimeException e) {
            if (isPostponed(e)) {
                return false;
            }
            notice = fault + ". The edit could not be taken back: " + e.getMessage();
        }
        fault = null;
        newest.refusal = notice;
        newest.judged = true;
        return true;
    }

    private void note(String notice) {
        notices++;
        lastNotice = notice;
    }

    public OverwriteDetector overwrites() {
        return overwrites;
    }

    /** Forgets every change, once the inspector has gone. Any thread. */
    void abandon() {
        abandoned = true;
    }

    /** How often a system's exception has rolled back a change or continued after that, or an edit was overwritten. */
    public int notices() {
        return notices;
    }

    /** The message for the latest of those notices. */
    public String lastNotice() {
        return lastNotice;
    }
}
