package dev.espalier.samples.dungeon.rules;

import dev.espalier.ecs.Entity;
import dev.espalier.ecs.World;
import dev.espalier.ecs.level.Transform2D;
import dev.espalier.ecs.level.WorldTransform;

/** A position or an offset, in the world's pixels. */
record DungeonPoint(double x, double y) {
    static final DungeonPoint ZERO = new DungeonPoint(0, 0);

    static DungeonPoint of(World world, Entity entity) {
        WorldTransform transform = WorldTransform.of(world, entity);
        return new DungeonPoint(transform.x(), transform.y());
    }

    /** A place that is given in the same space as an entity's position. */
    static DungeonPoint beside(World world, Entity entity, double x, double y) {
        Entity parent = world.hierarchy().parent(entity);
        if (parent == null) {
            return new DungeonPoint(x, y);
        }
        double[] m = WorldTransform.of(world, parent).matrix();
        return new DungeonPoint(m[0] * x + m[2] * y + m[4], m[1] * x + m[3] * y + m[5]);
    }

    DungeonPoint plus(DungeonPoint step) {
        return new DungeonPoint(x + step.x, y + step.y);
    }

    DungeonPoint minus(DungeonPoint other) {
        return new DungeonPoint(x - other.x, y - other.y);
    }

    double length() {
        return Math.hypot(x, y);
    }

    boolean isWithin(double distance, DungeonPoint other) {
        return minus(other).length() <= distance;
    }

    /** This direction, at that length. */
    DungeonPoint scaledTo(double wanted) {
        double length = length();
        return length > 0 ? new DungeonPoint(x * wanted / length, y * wanted / length) : ZERO;
    }

    /** Moves an entity by this step, whatever its ancestors' rotation and scale. */
    void shift(World world, Entity entity) {
        Transform2D transform = world.find(entity, Transform2D.class);
        Entity parent = world.hierarchy().parent(entity);
        double[] m = parent == null
                ? new double[] {1, 0, 0, 1}
                : WorldTransform.of(world, parent).matrix();
        double determinant = m[0] * m[3] - m[1] * m[2];
        float localX = (float) ((m[3] * x - m[2] * y) / determinant);
        float localY = (float) ((m[0] * y - m[1] * x) / determinant);
        if (transform != null && Float.isFinite(localX) && Float.isFinite(localY)) {
            transform.x += localX;
            transform.y += localY;
        }
    }
}
