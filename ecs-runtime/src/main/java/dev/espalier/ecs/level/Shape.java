package dev.espalier.ecs.level;

import dev.espalier.reflect.annotation.Color;
import dev.espalier.reflect.annotation.Range;
import dev.espalier.reflect.annotation.Step;
import dev.espalier.reflect.annotation.Tooltip;
import java.util.ArrayList;
import java.util.List;

/**
 * A figure at the entity's {@link WorldTransform}: a wall, a trigger, a path, a stand-in for art. It is plain data: the
 * editor draws it, and a game may draw it or collide with it. Write the fields freely on the world's thread.
 */
@Tooltip("A rectangle, ellipse, point, polygon or line")
public final class Shape {
    /** The figures. Later releases may add more. */
    public enum Kind {
        /** Uses the size and the pivot. */
        RECTANGLE,
        /** Fills the rectangle that the size and the pivot give. */
        ELLIPSE,
        /** The entity's origin alone. */
        POINT,
        /** Joins the points, and the last to the first. */
        POLYGON,
        /** Joins the points, and has no fill. */
        POLYLINE
    }

    /** A corner of a polygon or a line, relative to the entity's origin. */
    public record Vertex(float x, float y) {}

    @Tooltip("Rectangles and ellipses use the size and pivot; polygons and lines use the points")
    public Kind kind = Kind.RECTANGLE;

    @Range(min = 0)
    @Tooltip("The width of a rectangle or ellipse")
    public float width = 32;

    @Range(min = 0)
    @Tooltip("The height of a rectangle or ellipse")
    public float height = 32;

    /** Which point of a rectangle or ellipse lies on the entity's origin: 0 is the left edge and 1 the right. */
    @Step(0.05)
    @Tooltip("Where the entity's origin is: 0 is the left edge, 1 the right")
    public float pivotX = 0.5f;

    /** Which point of a rectangle or ellipse lies on the entity's origin: 0 is the top edge and 1 the bottom. */
    @Step(0.05)
    @Tooltip("Where the entity's origin is: 0 is the top edge, 1 the bottom")
    public float pivotY = 0.5f;

    @Tooltip("The corners of a polygon or line, relative to the entity")
    public List<Vertex> points = new ArrayList<>();

    /** {@code #rrggbb} or {@code #rrggbbaa}. */
    @Color
    @Tooltip("The colour inside")
    public String fill = "#4c9aff66";

    /** {@code #rrggbb} or {@code #rrggbbaa}. */
    @Color
    @Tooltip("The colour of the outline")
    public String stroke = "#4c9aff";

    /** Centred on the edge, and scaled with the entity; 0 is no outline. */
    @Range(min = 0)
    @Tooltip("The width of the outline; 0 is none")
    public float strokeWidth = 1;

    /** From 0 to 1. Children do not inherit it. */
    @Range(min = 0, max = 1)
    @Tooltip("0 is invisible, 1 is solid")
    public float opacity = 1;

    /** Shares one scale with {@link Sprite#order}. On one entity, at one order, the shape is over the sprite. */
    @Tooltip("Higher is drawn on top; equal orders follow the hierarchy")
    public int order;

    /** Children do not inherit it. */
    @Tooltip("Whether it is drawn")
    public boolean visible = true;

    /** A blue square, 32 units wide, centred on the entity. */
    public Shape() {}
}
