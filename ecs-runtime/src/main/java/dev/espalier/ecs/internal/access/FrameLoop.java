package dev.espalier.ecs.internal.access;

import dev.espalier.ecs.error.EcsException;
import java.lang.ref.WeakReference;
import java.util.List;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** The base of every engine's frame loop. It counts, pauses and steps frames, and runs the inspector's work. */
public abstract class FrameLoop implements LoopAccess {
    private volatile long ticks;
    private volatile long frames;
    private volatile boolean closed;
    private volatile @Nullable Runnable hook;
    private volatile @Nullable Runnable closeHook;
    private WeakReference<@Nullable Consumer<WorldAccess>> shownTo = new WeakReference<>(null);
    private final RecentEdits recentEdits = new RecentEdits(this);
    private final CrashGuard crashes = new CrashGuard(this, recentEdits);
    private volatile long syncThread = -1;
    private @Nullable WorkTrace trace;
    private @Nullable String tracedSystem;
    private boolean paused;
    private int stepsLeft;

    /** Whether this frame skips the systems: the world is paused, and no step is pending. */
    public final boolean isFrozen() {
        return paused && stepsLeft == 0;
    }

    /** Counts the frame that is ending, unless it was frozen. */
    @SuppressWarnings("NonAtomicVolatileUpdate") // Only the world's thread writes it.
    protected final void countTick() {
        if (!isFrozen()) {
            ticks++;
            stepsLeft = Math.max(0, stepsLeft - 1);
        }
    }

    /** Sets the count of ticks, for a world that is rewound. */
    public final void setTick(long tick) {
        ticks = tick;
    }

    /** Announces the world to an agent that has not seen it yet. */
    protected final void showToAgent(WorldAccess world) {
        Consumer<WorldAccess> listener = WorldDiscoveryHook.listener();
        if (listener != null && !shownTo.refersTo(listener)) {
            shownTo = new WeakReference<>(listener);
            closed = false;
            listener.accept(world);
        }
    }

    protected final EcsException noSuchSystem(String name) {
        List<String> names = systems().stream().map(SystemInfo::name).toList();
        return new EcsException(
                EcsException.Reason.NO_SUCH_MEMBER, "no system is named \"" + name + "\"; there are " + names);
    }

    @Override
    public final long tick() {
        return ticks;
    }

    @Override
    public final long frames() {
        return frames;
    }

    @Override
    public final boolean isPaused() {
        return paused;
    }

    @Override
    public final void setPaused(boolean pause) {
        paused = pause;
        stepsLeft = 0;
    }

    @Override
    public final void step(int count) {
        paused = true;
        stepsLeft = (int) Math.min(Integer.MAX_VALUE, (long) stepsLeft + count);
    }

    @Override
    public final int stepsLeft() {
        return stepsLeft;
    }

    @Override
    public final void onSync(@Nullable Runnable newHook) {
        hook = newHook;
        if (newHook == null) {
            recentEdits.abandon();
        }
    }

    @Override
    public final boolean isOnThisThread() {
        return syncThread == Thread.currentThread().getId();
    }

    @Override
    public void trace(@Nullable WorkTrace newTrace) {
        trace = newTrace;
        tracedSystem = null;
    }

    protected final boolean isTraced() {
        return trace != null;
    }

    /** Tells the trace, if there is one, which system runs from now on. Gives the one that it had. */
    public final @Nullable String traceSystem(@Nullable String system) {
        String before = tracedSystem;
        if (trace != null) {
            tracedSystem = system;
            trace.systems().accept(system);
        }
        return before;
    }

    @Override
    public final RecentEdits recentEdits() {
        return recentEdits;
    }

    @Override
    public final CrashGuard crashes() {
        return crashes;
    }

    /** Repairs what an exception has left half done in the engine. */
    protected abstract void recover();

    /** As {@link #recover}, for an exception that has ended the engine's whole frame. */
    protected void abandonFrame() {
        recover();
    }

    /** Runs work within a frame, while the engine accepts every change as it does between two frames. */
    protected boolean betweenFrames(BooleanSupplier work) {
        return work.getAsBoolean();
    }

    @Override
    @SuppressWarnings("NonAtomicVolatileUpdate") // Only the world's thread writes it.
    public final void sync() {
        frames++;
        if (closed) {
            closed = false;
        }
        if (!isOnThisThread()) {
            syncThread = Thread.currentThread().getId();
        }
        recentEdits.atSync();
        Runnable current = hook;
        if (current != null) {
            current.run();
        }
        // The inspector's own look-ups must own nothing.
        var unused = traceSystem(tracedSystem);
    }

    @Override
    public final void showAgain() {
        shownTo.clear();
    }

    @Override
    public final void onClose(@Nullable Runnable newHook) {
        closeHook = newHook;
        if (closed && newHook != null) {
            newHook.run();
        }
    }

    @Override
    public final void close() {
        closed = true;
        Runnable current = closeHook;
        if (current != null) {
            current.run();
        }
    }
}
