package dev.espalier.ecs.internal.inspect.viewport;

import dev.espalier.ecs.internal.level.geometry.Affine2D;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * An entity's own position, rotation in degrees and scale, from whichever component holds them.
 *
 * @param absolute whether it is measured in the world, and not from the parent
 * @param originX with {@code originY}, the point that it turns and scales about, measured from its position
 */
public record EntityPose(
        double x,
        double y,
        double rotation,
        double scaleX,
        double scaleY,
        boolean absolute,
        double originX,
        double originY) {
    public static final EntityPose ORIGIN = new EntityPose(0, 0, 0, 1, 1, false);
    public static final List<MappedAspect> ASPECTS =
            List.of(MappedAspect.X, MappedAspect.Y, MappedAspect.ROTATION, MappedAspect.SCALE_X, MappedAspect.SCALE_Y);

    public EntityPose(double x, double y, double rotation, double scaleX, double scaleY, boolean absolute) {
        this(x, y, rotation, scaleX, scaleY, absolute, 0, 0);
    }

    /** Takes one of {@link #ASPECTS}. */
    public double get(MappedAspect aspect) {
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
    public EntityPose with(Map<MappedAspect, Double> numbers) {
        return new EntityPose(
                numbers.getOrDefault(MappedAspect.X, x),
                numbers.getOrDefault(MappedAspect.Y, y),
                numbers.getOrDefault(MappedAspect.ROTATION, rotation),
                numbers.getOrDefault(MappedAspect.SCALE_X, scaleX),
                numbers.getOrDefault(MappedAspect.SCALE_Y, scaleY),
                absolute,
                originX,
                originY);
    }

    /** The world transform of an entity with this pose, or with none, under a parent's. */
    public static Affine2D below(Affine2D above, @Nullable EntityPose pose) {
        if (pose == null) {
            return above;
        }
        Affine2D own = Affine2D.of(pose.x, pose.y, pose.rotation, pose.scaleX, pose.scaleY);
        if (pose.originX != 0 || pose.originY != 0) {
            own = Affine2D.of(pose.x + pose.originX, pose.y + pose.originY, pose.rotation, pose.scaleX, pose.scaleY)
                    .times(Affine2D.of(-pose.originX, -pose.originY, 0, 1, 1));
        }
        return pose.absolute ? own : above.times(own);
    }
}
