package dev.espalier.ecs.level;

import dev.espalier.reflect.annotation.AssetPath;
import dev.espalier.reflect.annotation.Color;
import dev.espalier.reflect.annotation.Range;
import dev.espalier.reflect.annotation.Step;
import dev.espalier.reflect.annotation.Tooltip;

/**
 * An image, or one rectangle of a sheet, drawn at the entity's {@link WorldTransform}. It is plain data: the editor
 * draws it, and a game draws it with its own renderer. Write the fields freely on the world's thread.
 */
@Tooltip("An image, or one rectangle of a sprite sheet")
public final class Sprite {
    /** A path with {@code /} between its parts, relative to the scene file that the entity came from. */
    @AssetPath
    @Tooltip("The image file, relative to the scene file")
    public String image = "";

    @Range(min = 0)
    @Tooltip("The left edge of the part of the image to draw, in pixels")
    public int sourceX;

    @Range(min = 0)
    @Tooltip("The top edge of the part of the image to draw, in pixels")
    public int sourceY;

    /** In pixels; 0 reaches the image's right edge. */
    @Range(min = 0)
    @Tooltip("The width of the part to draw, in pixels; 0 reaches the image's right edge")
    public int sourceWidth;

    /** In pixels; 0 reaches the image's bottom edge. */
    @Range(min = 0)
    @Tooltip("The height of the part to draw, in pixels; 0 reaches the image's bottom edge")
    public int sourceHeight;

    /** The drawn width, before the transform's scale; 0 is one unit a pixel. */
    @Range(min = 0)
    @Tooltip("The drawn width; 0 is one unit a pixel")
    public float width;

    /** The drawn height, before the transform's scale; 0 is one unit a pixel. */
    @Range(min = 0)
    @Tooltip("The drawn height; 0 is one unit a pixel")
    public float height;

    /** Which point lies on the entity's origin: 0 is the left edge and 1 the right. It may lie outside. */
    @Step(0.05)
    @Tooltip("Where the entity's origin is: 0 is the left edge, 1 the right")
    public float pivotX = 0.5f;

    /** Which point lies on the entity's origin: 0 is the top edge and 1 the bottom. It may lie outside. */
    @Step(0.05)
    @Tooltip("Where the entity's origin is: 0 is the top edge, 1 the bottom")
    public float pivotY = 0.5f;

    /** Mirrors the picture left to right inside its rectangle, which stays where it is. */
    @Tooltip("Mirror left to right, in place")
    public boolean flipX;

    /** Mirrors the picture top to bottom inside its rectangle, which stays where it is. */
    @Tooltip("Mirror top to bottom, in place")
    public boolean flipY;

    /** {@code #rrggbb} or {@code #rrggbbaa}, which multiplies each pixel. */
    @Color
    @Tooltip("Multiplies each pixel; white changes nothing")
    public String tint = "#ffffff";

    /** From 0 to 1. Children do not inherit it. */
    @Range(min = 0, max = 1)
    @Tooltip("0 is invisible, 1 is solid")
    public float opacity = 1;

    /** Sprites and shapes are drawn by rising order, and equal ones in the order of the hierarchy. */
    @Tooltip("Higher is drawn on top; equal orders follow the hierarchy")
    public int order;

    /** Children do not inherit it. */
    @Tooltip("Whether it is drawn")
    public boolean visible = true;

    /** Creates a sprite with no image. */
    public Sprite() {}

    /** The whole of an image, centred on the entity. */
    public Sprite(String image) {
        this.image = image;
    }
}
