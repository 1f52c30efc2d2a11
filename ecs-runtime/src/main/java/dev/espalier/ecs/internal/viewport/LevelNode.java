package dev.espalier.ecs.internal.viewport;

import dev.espalier.ecs.internal.geometry.Affine;
import dev.espalier.ecs.level.Shape;
import dev.espalier.ecs.level.Sprite;
import dev.espalier.ecs.level.Transform2D;
import org.jspecify.annotations.Nullable;

/**
 * An entity that has a level component, or a descendant with one. Its components are copies, and are not changed.
 *
 * @param parent its parent's place in {@link Frame#nodes}, or -1
 * @param end the place after its last descendant
 * @param world from its own space to the world's
 * @param sprite its image is an absolute URI, unless no file is known that the path could be relative to
 */
public record LevelNode(
        long entity,
        int parent,
        int end,
        @Nullable String name,
        Affine world,
        @Nullable Transform2D transform,
        @Nullable Sprite sprite,
        @Nullable Shape shape) {

    /** Whether it has a place of its own, and is not just an ancestor. */
    public boolean isPlaced() {
        return transform != null || sprite != null || shape != null;
    }

    public LevelNode shifted(double dx, double dy) {
        return new LevelNode(entity, parent, end, name, world.shifted(dx, dy), transform, sprite, shape);
    }
}
