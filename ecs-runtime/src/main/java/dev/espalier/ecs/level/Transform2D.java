package dev.espalier.ecs.level;

import dev.espalier.reflect.annotation.Angle;
import dev.espalier.reflect.annotation.Step;
import dev.espalier.reflect.annotation.Tooltip;

/**
 * Where an entity is, relative to its nearest ancestor that has a {@code Transform2D}, or else to the world. The x axis
 * points right and the y axis down. A point of the entity is scaled, then rotated, then moved; {@link WorldTransform}
 * gives the result of the whole chain. Write the fields freely on the world's thread.
 */
@Tooltip("Position, rotation and scale, relative to the nearest ancestor that has a Transform2D")
public final class Transform2D {
    @Tooltip("Distance to the right of the parent")
    public float x;

    @Tooltip("Distance below the parent")
    public float y;

    /** In degrees, clockwise on screen. */
    @Angle
    @Tooltip("Degrees, clockwise")
    public float rotation;

    @Step(0.05)
    @Tooltip("Stretch along the entity's own x axis; negative mirrors")
    public float scaleX = 1;

    @Step(0.05)
    @Tooltip("Stretch along the entity's own y axis; negative mirrors")
    public float scaleY = 1;

    /** At its parent's origin, with no rotation and a scale of 1. */
    public Transform2D() {}

    /** At this place, with no rotation and a scale of 1. */
    public Transform2D(float x, float y) {
        this.x = x;
        this.y = y;
    }
}
