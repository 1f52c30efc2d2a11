package dev.espalier.ecs.level;

import dev.espalier.reflect.annotation.Color;
import dev.espalier.reflect.annotation.Range;
import dev.espalier.reflect.annotation.Tooltip;

/**
 * Makes an entity a level, and gives its rectangle, in the entity's own space, and its background. The entity's other
 * components are the level's own fields. Write the fields freely on the world's thread.
 */
@Tooltip("Makes this entity a level. Its other components are the level's own fields")
public final class LevelBounds {
    @Tooltip("The least x that belongs to the level")
    public float x;

    @Tooltip("The least y that belongs to the level")
    public float y;

    @Range(min = 0)
    public float width = 320;

    @Range(min = 0)
    public float height = 240;

    /** {@code #rrggbb} or {@code #rrggbbaa}. The default is transparent. */
    @Color
    @Tooltip("The colour under everything else")
    public String background = "#00000000";

    /** A level of 320 by 240 at the origin. */
    public LevelBounds() {}

    /** A level that starts at the origin. */
    public LevelBounds(float width, float height) {
        this.width = width;
        this.height = height;
    }

    /** Whether a point of the entity's own space is inside. The far edges are outside, so that neighbours share none. */
    public boolean contains(double pointX, double pointY) {
        return pointX >= x && pointX < x + width && pointY >= y && pointY < y + height;
    }
}
