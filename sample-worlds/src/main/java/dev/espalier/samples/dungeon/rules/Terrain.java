package dev.espalier.samples.dungeon.rules;

import dev.espalier.ecs.Entity;
import dev.espalier.ecs.World;
import dev.espalier.ecs.draw.Scenery;
import dev.espalier.ecs.kinds.Kinds;
import dev.espalier.ecs.level.IntGrid;
import dev.espalier.ecs.level.Sprite;
import dev.espalier.ecs.level.WorldTransform;
import dev.espalier.samples.dungeon.data.Door;
import dev.espalier.samples.dungeon.data.Floor;
import dev.espalier.samples.dungeon.data.Solid;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** The walkable area of the level, as of one frame. */
final class Terrain {
    /** In any integer grid. An opening cuts through another grid's wall, which lets a grafted room join the level. */
    private static final int WALL = 1;

    private static final int OPENING = 2;

    /** How near a walker's middle may come to a wall. */
    private static final double WALKER_RADIUS = 5;

    private record Area(Entity entity, DungeonPoint centre, double halfWidth, double halfHeight) {
        static Area of(World world, Entity entity, float width, float height) {
            WorldTransform at = WorldTransform.of(world, entity);
            return new Area(
                    entity,
                    new DungeonPoint(at.x(), at.y()),
                    width * at.scaleX() / 2,
                    height * Math.abs(at.scaleY()) / 2);
        }

        boolean contains(DungeonPoint point) {
            return Math.abs(point.x() - centre.x()) <= halfWidth && Math.abs(point.y() - centre.y()) <= halfHeight;
        }
    }

    private final World world;
    private final Scenery scenery;
    private List<Entity> grids = List.of();
    private final List<Area> floors = new ArrayList<>();
    private final List<Area> solids = new ArrayList<>();

    Terrain(World world) {
        this.world = world;
        this.scenery = Scenery.of(world);
    }

    void survey() {
        grids = world.view(IntGrid.class).collect();
        floors.clear();
        solids.clear();
        world.each(Floor.class, (entity, floor) -> floors.add(Area.of(world, entity, floor.width(), floor.height())));
        world.each(Solid.class, (entity, solid) -> {
            Door door = world.find(entity, Door.class);
            if (door == null || !door.open) {
                solids.add(Area.of(world, entity, solid.width(), solid.height()));
            }
        });
    }

    /** The parent, if it is a floor: a monster keeps to it. */
    @Nullable
    Entity roomOf(Entity entity) {
        Entity parent = world.hierarchy().parent(entity);
        return parent != null && world.has(parent, Floor.class) ? parent : null;
    }

    /** Whether a point is free, and on the floor of {@code room} unless that is null. */
    boolean isOpen(DungeonPoint point, @Nullable Entity room) {
        for (Area solid : solids) {
            if (solid.contains(point)) {
                return false;
            }
        }
        return isOpenAbove(point, room);
    }

    /** As {@link #isOpen}, for a flying entity. */
    private boolean isOpenAbove(DungeonPoint point, @Nullable Entity room) {
        for (int corner = 0; corner < 4; corner++) {
            if (isWall(
                    point.x() + (corner < 2 ? -WALKER_RADIUS : WALKER_RADIUS),
                    point.y() + (corner % 2 == 0 ? -WALKER_RADIUS : WALKER_RADIUS))) {
                return false;
            }
        }
        return room == null || floors.stream().anyMatch(floor -> room.equals(floor.entity()) && floor.contains(point));
    }

    private boolean isWall(double x, double y) {
        boolean wall = false;
        for (Entity grid : grids) {
            int value = scenery.valueAt(grid, x, y);
            if (value == OPENING) {
                return false;
            }
            wall |= value == WALL;
        }
        return wall;
    }

    /** Takes a step, sliding along what is in the way. An entity placed inside a wall may walk out of it. */
    void walk(Entity walker, DungeonPoint step, @Nullable Entity room) {
        DungeonPoint from = DungeonPoint.of(world, walker);
        Predicate<DungeonPoint> open =
                Kinds.of(world).is(walker, Flier.class) ? at -> isOpenAbove(at, room) : at -> isOpen(at, room);
        for (DungeonPoint attempt : List.of(step, new DungeonPoint(step.x(), 0), new DungeonPoint(0, step.y()))) {
            if (open.test(from.plus(attempt)) || !open.test(from)) {
                attempt.shift(world, walker);
                break;
            }
        }
        Sprite sprite = world.find(walker, Sprite.class);
        if (sprite != null && Math.abs(step.x()) > Math.abs(step.y()) / 4) {
            sprite.flipX = step.x() < 0;
        }
    }
}
