package dev.espalier.samples.dungeon.rules;

import dev.espalier.ecs.Entity;
import dev.espalier.ecs.World;
import dev.espalier.ecs.archive.EntityLinks;
import dev.espalier.ecs.archive.LoadOptions;
import dev.espalier.ecs.error.EcsException;
import dev.espalier.ecs.level.EntityLink;
import dev.espalier.ecs.level.Transform2D;
import dev.espalier.samples.dungeon.data.Chase;
import dev.espalier.samples.dungeon.data.Doorway;
import dev.espalier.samples.dungeon.data.Hero;
import java.io.UncheckedIOException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Takes heroes through doorways. Each level that has been entered stays in the world, far from the others. */
final class Travel {
    static final double DOORWAY_REACH = 8;
    private static final float LEVEL_SPACING = 10_000;

    private final World world;

    /** Where each hero came out. It must step off that place before a doorway takes it again. */
    private final Map<Entity, Entity> arrivals = new HashMap<>();

    private int levels;

    Travel(World world) {
        this.world = world;
    }

    void passDoorways() {
        arrivals.entrySet().removeIf(arrival -> !isAt(arrival.getKey(), arrival.getValue(), 2 * DOORWAY_REACH));
        for (Entity hero : ActiveEntities.standing(world, Hero.class)) {
            for (Entity entrance : world.view(Doorway.class).collect()) {
                Doorway doorway = world.get(entrance, Doorway.class);
                if (doorway.leadsTo != null && !arrivals.containsKey(hero) && isAt(hero, entrance, DOORWAY_REACH)) {
                    doorway.used = true;
                    arrivals.put(hero, pass(hero, entrance, doorway.leadsTo));
                }
            }
        }
    }

    private boolean isAt(Entity hero, Entity place, double reach) {
        return world.isAlive(hero)
                && world.isAlive(place)
                && DungeonPoint.of(world, place).isWithin(reach, DungeonPoint.of(world, hero));
    }

    /** Returns where the hero is afterwards. */
    private Entity pass(Entity hero, Entity entrance, EntityLink link) {
        Entity exit;
        try {
            exit = EntityLinks.isLoaded(world, entrance, link)
                    ? EntityLinks.resolve(world, entrance, link)
                    : enterLevel(entrance, link);
        } catch (EcsException | UncheckedIOException e) {
            System.err.println("A doorway leads nowhere: " + e.getMessage());
            return entrance;
        }
        DungeonPoint.of(world, exit).minus(DungeonPoint.of(world, hero)).shift(world, hero);
        Doorway other = world.find(exit, Doorway.class);
        if (other != null) {
            other.used = true;
        }
        return exit;
    }

    private Entity enterLevel(Entity entrance, EntityLink link) {
        List<Entity> heroes = world.view(Hero.class).collect();
        Entity level = world.create(new Transform2D((levels + 1) * LEVEL_SPACING, 0));
        Entity exit;
        try {
            exit = EntityLinks.resolve(
                    world, entrance, link, LoadOptions.defaults().under(level));
        } catch (EcsException | UncheckedIOException e) {
            world.destroy(level);
            throw e;
        }
        levels++;
        world.hierarchy().rename(level, link.level().replaceAll(".*/|\\..*", ""));
        // A level has a hero of its own only so that it can be played alone.
        for (Entity spare : world.view(Hero.class).collect()) {
            if (!heroes.contains(spare) && !spare.equals(exit)) {
                world.each(Chase.class, chase -> chase.target = spare.equals(chase.target) ? null : chase.target);
                world.destroy(spare);
            }
        }
        return exit;
    }
}
