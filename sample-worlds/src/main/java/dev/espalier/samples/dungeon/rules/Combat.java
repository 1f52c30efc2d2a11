package dev.espalier.samples.dungeon.rules;

import dev.espalier.ecs.Entity;
import dev.espalier.ecs.World;
import dev.espalier.ecs.events.Events;
import dev.espalier.samples.dungeon.data.Health;
import dev.espalier.samples.dungeon.data.Hero;
import dev.espalier.samples.dungeon.data.Monster;
import dev.espalier.samples.dungeon.data.Rules;
import java.util.List;

/** Sword swings and bites. */
record Combat(World world, Terrain terrain, PlayerControls controls) {
    static final double SWORD_REACH = 24;

    private static final double BITE_REACH = 13;
    private static final int BITE_TICKS = 50;
    private static final double KNOCKBACK = 7;
    private static final int SLAYING_SCORE = 25;

    void fight() {
        List<Entity> monsters = ActiveEntities.standing(world, Monster.class);
        world.each(Monster.class, monster -> monster.rest = Math.max(0, monster.rest - 1));
        world.each(Hero.class, hero -> hero.swing = Math.max(0, hero.swing - 1));
        for (Entity entity : ActiveEntities.standing(world, Hero.class)) {
            Hero hero = world.get(entity, Hero.class);
            boolean swings = controls.attack && hero.swing == 0;
            if (swings) {
                hero.swing = Hero.SWING_TICKS;
            }
            DungeonPoint here = DungeonPoint.of(world, entity);
            for (Entity monster : monsters) {
                DungeonPoint offset = DungeonPoint.of(world, monster).minus(here);
                if (offset.length() <= BITE_REACH) {
                    bite(world.get(monster, Monster.class), entity);
                }
                if (swings && offset.length() <= SWORD_REACH) {
                    strike(hero, monster, offset);
                }
            }
        }
    }

    private void bite(Monster monster, Entity victim) {
        Health health = world.find(victim, Health.class);
        if (health != null
                && monster.rest == 0
                && controls.somebodyPlays()
                && world.global(Rules.class).obtain().monstersBite) {
            health.change(-(long) monster.damage);
            monster.rest = BITE_TICKS;
        }
    }

    private void strike(Hero hero, Entity monster, DungeonPoint away) {
        Health health = world.find(monster, Health.class);
        if (health != null && health.hp > 0) {
            health.change(-(long) hero.damage);
            terrain.walk(monster, away.scaledTo(KNOCKBACK), terrain.roomOf(monster));
            if (health.hp == 0) {
                Events.of(world).dispatch(new Scored(monster, SLAYING_SCORE));
            }
        }
    }
}
