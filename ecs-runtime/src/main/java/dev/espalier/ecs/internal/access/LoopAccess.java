package dev.espalier.ecs.internal.access;

import dev.espalier.ecs.error.EcsException;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The frame loop of a {@link WorldAccess}. */
public interface LoopAccess {
    /** A system as the inspector lists it. */
    record SystemInfo(
            String name, @Nullable String feature, List<String> messages, boolean enabled, boolean runsWhilePaused) {}

    /** Frames ended while not paused. Any thread. */
    long tick();

    /** How often the sync point was reached, paused or not. Any thread. */
    long frames();

    boolean isPaused();

    /** Pauses or resumes from the next frame, and drops any steps left. */
    void setPaused(boolean paused);

    /** Pauses, and lets this many more frames run. */
    void step(int ticks);

    int stepsLeft();

    /** The systems, in run order. */
    List<SystemInfo> systems();

    /** The game's own objects for its systems. */
    default List<?> systemObjects() {
        return List.of();
    }

    /** What an object in a system's field selects, if it is one of the engine's queries. */
    default @Nullable ComponentFilter filterOf(Object held) {
        return null;
    }

    void setSystemEnabled(String system, boolean enabled);

    /** Chooses whether a pause stops this system. The game's own switches are not touched. */
    void setRunsWhilePaused(String system, boolean runs);

    /** Whether each feature that has systems is switched on, in run order. */
    default Map<String, Boolean> features() {
        return Map.of();
    }

    default void setFeatureEnabled(String feature, boolean enabled) {
        throw new EcsException(EcsException.Reason.UNSUPPORTED, "this engine does not group systems into features");
    }

    /** Sets the watcher that is notified of each system as it runs. With none, a system costs one null check more. */
    void watchSystems(@Nullable SystemWatcher watcher);

    /** Whether this thread is the one that last reached the sync point. Any thread. */
    boolean isOnThisThread();

    /** Sets what follows the work of a frame whose drawing is being captured. */
    void trace(@Nullable WorkTrace trace);

    /** The inspector's changes that are rolled back if a system throws. */
    RecentEdits recentEdits();

    /** Decides what becomes of the exceptions that escape a system or a frame. */
    CrashGuard crashes();

    /** The entity that was being processed where this was just thrown, or 0 if that is not known. */
    long processedEntity(Throwable thrown);

    /** Sets what runs at the sync point, the end of each frame, paused or not. It must not throw. Any thread. */
    void onSync(@Nullable Runnable hook);

    /** Reaches the sync point now, for a loop that does not tick. */
    void sync();

    /** Makes the world announce itself to {@link WorldDiscoveryHook} once more, as it next ticks. */
    void showAgain();

    /** Sets what runs when the game closes the world; at once if it has, and has not ticked since. Any thread. */
    void onClose(@Nullable Runnable hook);

    /** Signals that the game has finished with the world. */
    void close();
}
