package dev.espalier.samples.dungeon.rules;

import dev.espalier.ecs.World;
import dev.espalier.samples.dungeon.data.Autopilot;
import dev.espalier.samples.dungeon.data.Progress;
import dev.espalier.samples.loop.GameLoop;
import java.util.Set;
import java.util.function.Supplier;

/** The input from the player or the autopilot in this frame. */
final class PlayerControls {
    /** How long after the last key somebody is still taken to be playing. */
    private static final int PRESENCE_TICKS = 10 * GameLoop.TICKS_PER_SECOND;

    private final World world;
    private final Supplier<Set<PlayerButton>> buttons;
    private int presence;
    private boolean restartHeld;

    DungeonPoint direction = DungeonPoint.ZERO;
    boolean attack;

    PlayerControls(World world, Supplier<Set<PlayerButton>> buttons) {
        this.world = world;
        this.buttons = buttons;
    }

    void read() {
        Set<PlayerButton> held = buttons.get();
        direction = new DungeonPoint(
                axis(held, PlayerButton.LEFT, PlayerButton.RIGHT), axis(held, PlayerButton.UP, PlayerButton.DOWN));
        attack = held.contains(PlayerButton.ATTACK);
        presence = held.isEmpty() ? Math.max(0, presence - 1) : PRESENCE_TICKS;
        if (held.contains(PlayerButton.RESTART) && !restartHeld) {
            world.global(Progress.class).obtain().restart = true;
        }
        restartHeld = held.contains(PlayerButton.RESTART);
    }

    private static int axis(Set<PlayerButton> held, PlayerButton less, PlayerButton more) {
        return (held.contains(more) ? 1 : 0) - (held.contains(less) ? 1 : 0);
    }

    /** While nobody plays, the hero's health is left alone, so that an edit to it stays. */
    boolean somebodyPlays() {
        return presence > 0 || world.global(Autopilot.class).obtain().enabled;
    }
}
