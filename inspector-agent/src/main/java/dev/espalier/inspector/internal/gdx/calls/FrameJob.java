package dev.espalier.inspector.internal.gdx.calls;

/**
 * One run of a {@code game} method that needs a frame of the first window. It is made and finished on the caller's
 * thread, and the rest is on the game's. Any stage may refuse with an exception.
 */
public interface FrameJob<R> {
    /** Whether the game must render for it, with a delta time of 0, where a copy of its last frame would be painted. */
    default boolean needsFreshRender() {
        return false;
    }

    /** The game's {@code render} is about to run. */
    default void beforeRender() {}

    /** The frame is in the back buffer. Says whether the job is done, or needs the next frame too. */
    boolean afterRender(RenderedFrame frame);

    /** In place of the next {@link #afterRender}, if the call has failed or nobody waits for it. */
    default void cancel() {}

    R finish();
}
