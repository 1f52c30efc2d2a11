package dev.espalier.samples.dungeon.rules;

import dev.espalier.ecs.Entity;
import dev.espalier.ecs.World;
import dev.espalier.ecs.level.Sprite;
import dev.espalier.ecs.level.Transform2D;
import dev.espalier.samples.dungeon.data.Health;
import dev.espalier.samples.dungeon.data.Hero;
import dev.espalier.samples.dungeon.data.Monster;
import dev.espalier.samples.loop.Update;

/** The bug that the debugging guide tracks down: a goblin whose health goes to -3 now and then. */
public record PoisonedGoblin(World world, Entity goblin) {
    private static final int HEALTH = 13;
    private static final int DOSE = 4;
    private static final int DOSE_TICKS = 45;
    private static final int RECOVERY_TICKS = 5;
    private static final float DISTANCE = 40;

    /** Puts the goblin beside the hero, and adds its two systems. */
    public static void plant(World world) {
        Health health = new Health();
        health.hp = HEALTH;
        health.max = HEALTH;
        Transform2D place = new Transform2D();
        Entity goblin = world.spawn(health, place).rename("Goblin").entity();
        world.view(Hero.class, Transform2D.class).collect().stream().findFirst().ifPresent(hero -> {
            place.x = world.get(hero, Transform2D.class).x + DISTANCE;
            place.y = world.get(hero, Transform2D.class).y + DISTANCE;
            Entity room = world.hierarchy().parent(hero);
            if (room != null) {
                world.hierarchy().adopt(room, goblin);
            }
        });
        world.view(Monster.class, Sprite.class).collect().stream().findFirst().ifPresent(monster -> {
            Sprite look = world.registry().type(Sprite.class).copy(world.get(monster, Sprite.class));
            look.tint = "#c8d860";
            world.put(goblin, look);
        });

        PoisonedGoblin rules = new PoisonedGoblin(world, goblin);
        world.systems().add("Poison", Update.class, update -> rules.poison()).inFeature("Monsters");
        world.systems().add("Recovery", Update.class, update -> rules.recover()).inFeature("Monsters");
    }

    private void poison() {
        Health health = world.find(goblin, Health.class);
        if (health != null && health.hp > 0 && world.tickCount() % DOSE_TICKS == 0) {
            // The bug: Health.change would have stopped at 0.
            health.hp -= DOSE;
        }
    }

    private void recover() {
        Health health = world.find(goblin, Health.class);
        if (health != null && health.hp <= 0 && world.tickCount() % DOSE_TICKS == RECOVERY_TICKS) {
            health.heal();
        }
    }
}
