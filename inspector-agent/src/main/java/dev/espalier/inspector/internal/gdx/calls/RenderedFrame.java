package dev.espalier.inspector.internal.gdx.calls;

import com.badlogic.gdx.Graphics;

/**
 * A frame that is in the back buffer of the current OpenGL context.
 *
 * @param number the same for two frames only if the second is a copy of the first
 * @param isFresh whether the game's {@code render} has drawn it since the job's {@link FrameJob#beforeRender}
 */
public record RenderedFrame(Graphics graphics, long number, boolean isFresh) {}
