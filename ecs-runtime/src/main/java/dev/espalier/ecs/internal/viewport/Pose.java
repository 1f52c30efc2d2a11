package dev.espalier.ecs.internal.viewport;

import dev.espalier.ecs.internal.geometry.Affine;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * An entity's own position, rotation in degrees and scale, from whichever component holds them.
 *
 * @param absolute whether it is measured in the world, and not from the parent
 */
public record Pose(double x, double y, double rotation, double scaleX, double scaleY, boolean absolute) {
    public static final Pose ORIGIN = new Pose(0, 0, 0, 1, 1, false);
    public static final List<Aspect> ASPECTS =
            List.of(Aspect.X, Aspect.Y, Aspect.ROTATION, Aspect.SCALE_X, Aspect.SCALE_Y);

    /** Takes one of {@link #ASPECTS}. */
    public double get(Aspect aspect) {
        return switch (aspect) {
            case X -> x;
            case Y -> y;
            case ROTATION -> rotation;
            case SCALE_X -> scaleX;
            case SCALE_Y -> scaleY;
            default -> throw new IllegalArgumentException(aspect + " is no part of a pose");
        };
    }

    /** A copy with those of its numbers changed that the map has. */
    public Pose with(Map<Aspect, Double> numbers) {
        return new Pose(
                numbers.getOrDefault(Aspect.X, x),
                numbers.getOrDefault(Aspect.Y, y),
                numbers.getOrDefault(Aspect.ROTATION, rotation),
                numbers.getOrDefault(Aspect.SCALE_X, scaleX),
                numbers.getOrDefault(Aspect.SCALE_Y, scaleY),
                absolute);
    }

    /** The world transform of an entity with this pose, or with none, under a parent's. */
    public static Affine below(Affine above, @Nullable Pose pose) {
        if (pose == null) {
            return above;
        }
        Affine own = Affine.of(pose.x, pose.y, pose.rotation, pose.scaleX, pose.scaleY);
        return pose.absolute ? own : above.times(own);
    }
}
