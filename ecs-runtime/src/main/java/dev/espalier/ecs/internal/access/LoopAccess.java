package dev.espalier.ecs.internal.access;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** The frame loop of a {@link WorldAccess}. */
public interface LoopAccess {
    /** A system as the inspector lists it. */
    record SystemInfo(
            String name, @Nullable String feature, List<String> messages, boolean enabled, boolean runsWhilePaused) {}

    /** Frames ended while not paused. Any thread. */
    long tick();

    boolean isPaused();

    /** Pauses or resumes from the next frame, and drops any steps left. */
    void setPaused(boolean paused);

    /** Pauses, and lets this many more frames run. */
    void step(int ticks);

    int stepsLeft();

    /** The systems, in run order. */
    List<SystemInfo> systems();

    void setSystemEnabled(String system, boolean enabled);

    /** Sets what runs at the sync point, the end of each frame, paused or not. It must not throw. Any thread. */
    void onSync(@Nullable Runnable hook);

    /** Reaches the sync point now, for a loop that does not tick. */
    void sync();
}
