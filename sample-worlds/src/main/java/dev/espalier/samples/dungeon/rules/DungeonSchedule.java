package dev.espalier.samples.dungeon.rules;

import dev.espalier.ecs.Systems;
import dev.espalier.ecs.World;
import dev.espalier.ecs.events.Events;
import dev.espalier.samples.dungeon.data.Progress;
import dev.espalier.samples.loop.Update;
import java.util.Set;
import java.util.function.Supplier;

/** The dungeon's systems, in the order that they run. */
public final class DungeonSchedule {
    /** The feature that keeps running while the world is paused. */
    public static final String INTERFACE = "Interface";

    private DungeonSchedule() {}

    /** {@code buttons} is asked once a frame for what the player holds down. */
    public static void install(World world, Supplier<Set<PlayerButton>> buttons) {
        PlayerControls controls = new PlayerControls(world, buttons);
        Terrain terrain = new Terrain(world);
        Movement movement = new Movement(world, terrain, controls);
        Combat combat = new Combat(world, terrain, controls);
        Treasure treasure = new Treasure(world, controls);
        Travel travel = new Travel(world);
        SpriteAppearance looks = new SpriteAppearance(world);

        Events.of(world).on(Scored.class, scored -> world.global(Progress.class).obtain().score += scored.points());

        Systems systems = world.systems();
        systems.feature(INTERFACE).setRunsWhilePaused(true);
        systems.add("Input", Update.class, update -> controls.read()).inFeature(INTERFACE);
        systems.add("Rounds", Update.class, update -> treasure.restartIfAsked());
        systems.add("Terrain", Update.class, update -> terrain.survey());
        systems.add("Autopilot", Update.class, new Pilot(world, terrain, controls, treasure)::play);
        systems.add("Movement", Update.class, movement::moveHeroes);
        systems.add("Chase", Update.class, movement::chase).inFeature("Monsters");
        systems.add("Patrol", Update.class, update -> movement.patrol()).inFeature("Monsters");
        systems.add("Combat", Update.class, update -> combat.fight()).inFeature("Monsters");
        systems.add("Pickups", Update.class, update -> treasure.pickUp());
        systems.add("Doors", Update.class, update -> treasure.unlock());
        systems.add("Doorways", Update.class, update -> travel.passDoorways());
        systems.add("Mood", Update.class, update -> looks.feel());
        systems.add("Animation", Update.class, looks::animate);
    }
}
