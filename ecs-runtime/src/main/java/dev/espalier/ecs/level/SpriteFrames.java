package dev.espalier.ecs.level;

import dev.espalier.reflect.annotation.AssetPath;
import dev.espalier.reflect.annotation.Range;
import dev.espalier.reflect.annotation.Tooltip;
import java.util.ArrayList;
import java.util.List;

/**
 * Pictures that this entity's {@link Sprite} shows in turn, over and over. The sprite itself is not changed. Write the
 * fields freely on the world's thread.
 */
@Tooltip("Pictures that this entity's sprite shows in turn")
public final class SpriteFrames {
    /**
     * One picture, with a rectangle as in {@link Sprite}.
     *
     * @param image relative to the scene file; empty for the sprite's own
     */
    public record Frame(
            @AssetPath @Tooltip("Empty for the sprite's own image")
            String image,

            @Range(min = 0) int sourceX,
            @Range(min = 0) int sourceY,
            @Range(min = 0) int sourceWidth,
            @Range(min = 0) int sourceHeight,
            @Range(min = 0) @Tooltip("How long it is shown") int millis) {}

    public List<Frame> frames = new ArrayList<>();

    /** While it is false, the sprite shows its own picture. */
    @Tooltip("While this is off, the sprite shows its own picture")
    public boolean playing = true;

    /** The time at which the first frame begins, so that two sprites need not move in step. */
    @Tooltip("The time at which the first frame begins")
    public long startMillis;

    /** Creates an animation with no frames. */
    public SpriteFrames() {}
}
