package dev.espalier.samples.dungeon.rules;

import dev.espalier.ecs.Entity;
import dev.espalier.ecs.World;
import dev.espalier.ecs.events.Events;
import dev.espalier.ecs.level.Transform2D;
import dev.espalier.ecs.relations.Pair;
import dev.espalier.ecs.relations.Relations;
import dev.espalier.ecs.toggle.Toggles;
import dev.espalier.samples.dungeon.data.Chest;
import dev.espalier.samples.dungeon.data.Door;
import dev.espalier.samples.dungeon.data.Doorway;
import dev.espalier.samples.dungeon.data.Health;
import dev.espalier.samples.dungeon.data.Hero;
import dev.espalier.samples.dungeon.data.Key;
import dev.espalier.samples.dungeon.data.Loot;
import dev.espalier.samples.dungeon.data.Progress;
import java.util.function.Predicate;

/** Keys, doors, loot and chests, and the new round that puts them all back. */
record Treasure(World world, PlayerControls controls) {
    static final double PICKUP_REACH = 12;
    static final double DOOR_REACH = 28;

    void pickUp() {
        Events events = Events.of(world);
        for (Entity hero : ActiveEntities.standing(world, Hero.class)) {
            DungeonPoint here = DungeonPoint.of(world, hero);
            Predicate<Entity> near = entity -> DungeonPoint.of(world, entity).isWithin(PICKUP_REACH, here);
            world.each(Key.class, (entity, key) -> {
                if (ActiveEntities.lies(world, entity) && near.test(entity)) {
                    Relations.of(world).add(entity, Pair.of(CarriedBy.class, hero));
                }
            });
            world.each(Chest.class, (entity, chest) -> {
                if (!chest.open && near.test(entity)) {
                    chest.open = true;
                    events.dispatch(new Scored(entity, chest.score));
                }
            });
            world.each(Loot.class, (entity, loot) -> {
                if (wants(hero, loot) && near.test(entity)) {
                    Toggles.of(world).disable(entity);
                    events.dispatch(new Scored(entity, loot.score));
                    Health health = world.find(hero, Health.class);
                    if (health != null && loot.healing > 0) {
                        health.change(loot.healing);
                    }
                }
            });
        }
    }

    boolean wants(Entity hero, Loot loot) {
        Health health = world.find(hero, Health.class);
        return loot.healing <= 0 || (health != null && health.hp < health.max && controls.somebodyPlays());
    }

    void unlock() {
        for (Entity hero : ActiveEntities.standing(world, Hero.class)) {
            world.each(Key.class, (entity, key) -> {
                Entity door = ActiveEntities.doorFor(world, entity, hero);
                if (door != null && DungeonPoint.of(world, door).isWithin(DOOR_REACH, DungeonPoint.of(world, hero))) {
                    world.get(door, Door.class).open = true;
                }
            });
        }
    }

    void restartIfAsked() {
        Progress progress = world.global(Progress.class).obtain();
        if (!progress.restart) {
            return;
        }
        progress.restart = false;
        progress.round++;
        Pair carried = Pair.anyTarget(CarriedBy.class);
        Relations relations = Relations.of(world);
        relations.sources(carried).forEach(key -> relations.remove(key, carried));
        world.each(Door.class, door -> door.open = false);
        world.each(Chest.class, chest -> chest.open = false);
        world.each(Doorway.class, doorway -> doorway.used = false);
        world.view(Loot.class).includingDisabled().collect().forEach(Toggles.of(world)::enable);
        world.each(Health.class, Health::heal);
        world.each(Hero.class, Transform2D.class, (entity, hero, transform) -> {
            transform.x = 0;
            transform.y = 0;
            if (hero.start != null && world.isAlive(hero.start)) {
                DungeonPoint.of(world, hero.start)
                        .minus(DungeonPoint.of(world, entity))
                        .shift(world, entity);
            }
        });
    }
}
