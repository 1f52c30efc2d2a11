package dev.espalier.ecs.level;

import dev.espalier.ecs.Entity;
import dev.espalier.ecs.World;
import dev.espalier.ecs.internal.level.geometry.Affine2D;

/**
 * Where an entity is in the world: its {@link Transform2D} composed with those of all its ancestors. It is an immutable
 * snapshot, which does not follow later changes.
 */
public final class WorldTransform {
    private final Affine2D map;

    private WorldTransform(Affine2D map) {
        this.map = map;
    }

    /**
     * Reads the chain above a live entity, on the world's thread, in time linear in its depth. An entity with no
     * {@code Transform2D} is where its nearest ancestor with one is, or else at the origin.
     */
    public static WorldTransform of(World world, Entity entity) {
        Affine2D map = Affine2D.IDENTITY;
        for (Entity at = entity; at != null; at = world.hierarchy().parent(at)) {
            Transform2D it = world.find(at, Transform2D.class);
            if (it != null) {
                map = Affine2D.of(it.x, it.y, it.rotation, it.scaleX, it.scaleY).times(map);
            }
        }
        return new WorldTransform(map);
    }

    /** This place after the whole world is scaled about its origin and then moved, as for parallax. */
    public WorldTransform scaledAndMoved(double scale, double dx, double dy) {
        return new WorldTransform(Affine2D.of(dx, dy, 0, scale, scale).times(map));
    }

    /** Where the entity's origin is. */
    public float x() {
        return (float) map.tx();
    }

    /** Where the entity's origin is. */
    public float y() {
        return (float) map.ty();
    }

    /** The direction of the entity's x axis, in degrees clockwise, from -180 to 180. */
    public float rotation() {
        return (float) map.rotation();
    }

    /** The stretch along the entity's x axis. It is never negative: a mirror shows in {@link #scaleY}. */
    public float scaleX() {
        return (float) map.scaleX();
    }

    /** The stretch along the entity's y axis; negative if the entity is mirrored. */
    public float scaleY() {
        return (float) map.scaleY();
    }

    /**
     * A new array {@code {a, b, c, d, x, y}} that sends the entity's point {@code (u, v)} to {@code (a*u + c*v + x, b*u +
     * d*v + y)}: the order of {@code java.awt.geom.AffineTransform} and of a canvas's {@code setTransform}. Unlike the
     * rotation and the scales, it also holds the shear of a rotated child under an unevenly scaled parent.
     */
    public double[] matrix() {
        return new double[] {map.xx(), map.yx(), map.xy(), map.yy(), map.tx(), map.ty()};
    }

    @Override
    public String toString() {
        return "WorldTransform[x=" + x() + ", y=" + y() + ", rotation=" + rotation() + ", scaleX=" + scaleX()
                + ", scaleY=" + scaleY() + "]";
    }
}
