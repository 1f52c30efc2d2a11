package dev.espalier.ecs.internal.access;

/** A listener that is notified as each system runs, on the world's thread. It may block, and must not throw. */
public interface SystemWatcher {
    /** The system, by its name in {@link LoopAccess#systems}, is about to run. */
    void before(String system);

    /** In place of {@link #before}, when none of the game's code has run since the last {@link #after}. */
    default void next(String system) {
        before(system);
    }

    /** The system has run, and the engine has applied the changes that it deferred. */
    void after(String system);
}
