package dev.espalier.ecs.level;

import dev.espalier.reflect.annotation.Range;
import dev.espalier.reflect.annotation.Tooltip;

/**
 * The borders of this entity's {@link Sprite}, which keep their size while its width and height change. Write the fields
 * freely on the world's thread.
 */
@Tooltip("Borders of this entity's sprite that keep their size when it is stretched")
public final class NineSlice {
    /** In the image's pixels, as the other three are. */
    @Range(min = 0)
    public int left;

    @Range(min = 0)
    public int top;

    @Range(min = 0)
    public int right;

    @Range(min = 0)
    public int bottom;

    /** With no borders, this fills the sprite with copies of its picture. */
    @Tooltip("Repeat the edges and the middle, in place of stretching them")
    public boolean repeat;

    @Range(min = 0)
    @Tooltip("The drawn size of one pixel of the image")
    public float pixelSize = 1;

    /** With no borders. */
    public NineSlice() {}

    /** Takes the borders in the image's pixels. */
    public NineSlice(int left, int top, int right, int bottom) {
        this.left = left;
        this.top = top;
        this.right = right;
        this.bottom = bottom;
    }
}
