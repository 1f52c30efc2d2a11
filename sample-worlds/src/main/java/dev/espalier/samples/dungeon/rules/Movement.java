package dev.espalier.samples.dungeon.rules;

import dev.espalier.ecs.Entity;
import dev.espalier.ecs.World;
import dev.espalier.ecs.level.Sprite;
import dev.espalier.samples.dungeon.data.Chase;
import dev.espalier.samples.dungeon.data.Hero;
import dev.espalier.samples.dungeon.data.Rules;
import dev.espalier.samples.loop.Update;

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
            DungeonPoint goal = chase.target != null && ActiveEntities.stands(world, chase.target)
                    ? DungeonPoint.of(world, chase.target)
                    : null;
            if (goal == null || !goal.isWithin(chase.sight, here)) {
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
}
