package dev.espalier.samples.dungeon.data;

import dev.espalier.reflect.annotation.Component;
import dev.espalier.reflect.annotation.Tooltip;

@Tooltip("Plays the game; switch it off and nothing moves, hurts or heals the hero")
@Component
public final class Autopilot {
    public boolean enabled;
}
