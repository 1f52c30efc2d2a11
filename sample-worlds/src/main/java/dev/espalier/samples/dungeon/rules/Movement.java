package dev.espalier.samples.dungeon.rules;

import dev.espalier.ecs.Entity;
import dev.espalier.ecs.World;
import dev.espalier.ecs.level.Sprite;
import dev.espalier.samples.dungeon.data.Chase;
import dev.espalier.samples.dungeon.data.Hero;
import dev.espalier.samples.dungeon.data.Patrol;
import dev.espalier.samples.dungeon.data.Rules;
import dev.espalier.samples.loop.Update;
import org.jspecify.annotations.Nullable;

/** Moves the heroes and the monsters that chase them. */
record Movement(World world, Terrain terrain, PlayerControls controls) {
    private static final double PERSONAL_SPACE = 10;
    private static final int WANDER_TICKS = 90;

    void moveHeroes(Update update) {
        for (Entity entity : ActiveEntities.standing(world, Hero.class)) {
            boolean walking = controls.direction.length() > 0;
            if (walking) {
                terrain.walk(entity, controls.direction.scaledTo(world.get(entity, Hero.class).speed), null);
            }
            SpriteAppearance.showFrame(world.find(entity, Sprite.class), walking ? update.tick() / 7 : 0, 4);
        }
    }

    void chase(Update update) {
        float pace = world.global(Rules.class).obtain().monsterSpeed;
        for (Entity entity : ActiveEntities.standing(world, Chase.class)) {
            Chase chase = world.get(entity, Chase.class);
            if (chase.target == null) {
                chase.target = world.view(Hero.class).first();
            }
            Entity room = terrain.roomOf(entity);
            DungeonPoint here = DungeonPoint.of(world, entity);
            DungeonPoint goal = preyInSight(entity);
            if (goal == null && hasRoute(entity)) {
                continue;
            }
            if (goal == null) {
                // Four headings in turn make a small square, so a monster stays about where it was placed.
                long leg = update.tick() / WANDER_TICKS + entity.index();
                double heading = (double) leg * Math.PI / 2 + entity.index();
                terrain.walk(
                        entity,
                        new DungeonPoint(Math.cos(heading), Math.sin(heading)).scaledTo(chase.speed * pace / 3),
                        room);
            } else if (!goal.isWithin(PERSONAL_SPACE, here)) {
                terrain.walk(entity, goal.minus(here).scaledTo(chase.speed * pace), room);
            }
        }
    }

    /** Where the entity's target is, if it chases one that is near enough. */
    private @Nullable DungeonPoint preyInSight(Entity entity) {
        Chase chase = world.find(entity, Chase.class);
        if (chase == null || chase.target == null || !ActiveEntities.stands(world, chase.target)) {
            return null;
        }
        DungeonPoint prey = DungeonPoint.of(world, chase.target);
        return prey.isWithin(chase.sight, DungeonPoint.of(world, entity)) ? prey : null;
    }

    private boolean hasRoute(Entity entity) {
        Patrol patrol = world.find(entity, Patrol.class);
        return patrol != null && patrol.route != null && !patrol.route.isEmpty();
    }

    void patrol() {
        float pace = world.global(Rules.class).obtain().monsterSpeed;
        for (Entity entity : ActiveEntities.standing(world, Patrol.class)) {
            if (!hasRoute(entity) || preyInSight(entity) != null) {
                continue;
            }
            Patrol patrol = world.get(entity, Patrol.class);
            Patrol.Stop stop = patrol.route.get(Math.floorMod(patrol.next, patrol.route.size()));
            DungeonPoint way = stop == null
                    ? DungeonPoint.ZERO
                    : DungeonPoint.beside(world, entity, stop.x(), stop.y()).minus(DungeonPoint.of(world, entity));
            if (way.length() > Math.max(1, patrol.speed * pace)) {
                terrain.walk(entity, way.scaledTo(patrol.speed * pace), null);
            } else {
                patrol.next++;
            }
        }
    }
}
