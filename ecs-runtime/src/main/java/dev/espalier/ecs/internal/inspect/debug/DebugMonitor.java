package dev.espalier.ecs.internal.inspect.debug;

/** A measurement that starts when a client first reads it and runs while it is being read. On the world's thread. */
interface DebugMonitor {
    /** Called after some code has run that may have changed the world. */
    default void look(ChangeCause cause) {}

    /** Called after an edit was refused and its changes since the last check were rolled back. */
    default void editRefused() {}

    /** Called with the time that a system ran, excluding the systems that it dispatched to. */
    default void ran(String system, long nanos) {}

    /** Called when the game's thread was held, which makes this frame's duration meaningless. */
    default void heldUp() {}

    /** Called at the end of a frame. The tick count has advanced unless the world was paused. */
    default void frameEnded(long tick, boolean ticked) {}

    /** Removes whatever this monitor added to the world. */
    default void close() {}
}
