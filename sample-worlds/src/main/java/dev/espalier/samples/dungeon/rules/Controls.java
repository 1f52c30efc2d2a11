package dev.espalier.samples.dungeon.rules;

import dev.espalier.ecs.World;
import dev.espalier.samples.dungeon.data.Autopilot;
import dev.espalier.samples.dungeon.data.Progress;
import dev.espalier.samples.loop.Game;
import java.util.Set;
import java.util.function.Supplier;

/** The input from the player or the autopilot in this frame. */
final class Controls {
    /** How long after the last key somebody is still taken to be playing. */
    private static final int PRESENCE_TICKS = 10 * Game.TICKS_PER_SECOND;

    private final World world;
    private final Supplier<Set<Button>> buttons;
    private int presence;
    private boolean restartHeld;

    Point direction = Point.ZERO;
    boolean attack;

    Controls(World world, Supplier<Set<Button>> buttons) {
        this.world = world;
        this.buttons = buttons;
    }

    void read() {
        Set<Button> held = buttons.get();
        direction = new Point(axis(held, Button.LEFT, Button.RIGHT), axis(held, Button.UP, Button.DOWN));
        attack = held.contains(Button.ATTACK);
        presence = held.isEmpty() ? Math.max(0, presence - 1) : PRESENCE_TICKS;
        if (held.contains(Button.RESTART) && !restartHeld) {
            world.global(Progress.class).obtain().restart = true;
        }
        restartHeld = held.contains(Button.RESTART);
    }

    private static int axis(Set<Button> held, Button less, Button more) {
        return (held.contains(more) ? 1 : 0) - (held.contains(less) ? 1 : 0);
    }

    /** While nobody plays, the hero's health is left alone, so that an edit to it stays. */
    boolean somebodyPlays() {
        return presence > 0 || world.global(Autopilot.class).obtain().enabled;
    }
}
