package dev.espalier.ecs.level;

import dev.espalier.reflect.annotation.Step;
import dev.espalier.reflect.annotation.Tooltip;

/**
 * Makes an entity and its descendants scroll slower or faster than the view. Only their drawing moves, and of several
 * among an entity's ancestors the nearest counts. Write the fields freely on the world's thread.
 */
@Tooltip("Draws this entity and its children as if they were farther away, or nearer")
public final class LayerParallax {
    @Step(0.05)
    @Tooltip("1 scrolls with the level, 0 stays with the view")
    public float factorX = 1;

    @Step(0.05)
    @Tooltip("1 scrolls with the level, 0 stays with the view")
    public float factorY = 1;

    /** In the parent's space. Nothing is shifted while the middle of the view is here. */
    @Tooltip("Nothing is shifted while the middle of the view is at this point of the parent")
    public float originX;

    @Tooltip("Nothing is shifted while the middle of the view is at this point of the parent")
    public float originY;

    @Step(0.05)
    @Tooltip("Scales the drawing about the origin")
    public float scale = 1;

    /** Scrolls with the level. */
    public LayerParallax() {}

    /** A factor of 1 scrolls with the level, and 0 stays with the view. */
    public LayerParallax(float factorX, float factorY) {
        this.factorX = factorX;
        this.factorY = factorY;
    }
}
