package dev.espalier.ecs.internal.inspect.viewport;

import dev.espalier.ecs.internal.level.geometry.Affine2D;
import dev.espalier.ecs.level.Shape;
import dev.espalier.ecs.level.Sprite;
import dev.espalier.ecs.level.Transform2D;
import org.jspecify.annotations.Nullable;

/**
 * An entity that has a level component or a mapped one, or a descendant with one. Its components are copies, and are
 * not changed.
 *
 * @param parent its parent's index in {@link ViewportFrame#nodes}, or -1
 * @param end the index after its last descendant
 * @param world the transform from its own space to the world's
 * @param transform the standard component, as it was read
 * @param pose from that or from the mapping
 * @param sprite its image is an absolute URI, unless no file is known that the path could be relative to; an atlas's
 *     is followed by {@code #} and a region
 */
public record LevelNode(
        long entity,
        int parent,
        int end,
        @Nullable String name,
        Affine2D world,
        @Nullable Transform2D transform,
        @Nullable EntityPose pose,
        @Nullable Sprite sprite,
        @Nullable Shape shape,
        @Nullable MappedAspects mapped) {

    /** Whether it has a position of its own, and is not just an ancestor. */
    public boolean isPlaced() {
        return pose != null || sprite != null || shape != null;
    }

    /** Whether it moves with its parent. */
    public boolean followsParent() {
        return parent >= 0 && (pose == null || !pose.absolute());
    }

    /** The name of its type's icon, or the empty string. */
    public String icon() {
        return mapped == null ? "" : mapped.icon();
    }

    public LevelNode with(
            Affine2D newWorld,
            @Nullable EntityPose newPose,
            @Nullable Sprite newSprite,
            @Nullable Shape newShape,
            @Nullable MappedAspects newMapped) {
        return new LevelNode(entity, parent, end, name, newWorld, transform, newPose, newSprite, newShape, newMapped);
    }
}
