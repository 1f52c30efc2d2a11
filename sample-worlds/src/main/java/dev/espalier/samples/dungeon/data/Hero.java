package dev.espalier.samples.dungeon.data;

import dev.espalier.ecs.Entity;
import dev.espalier.reflect.annotation.Component;
import dev.espalier.reflect.annotation.Range;
import dev.espalier.reflect.annotation.Step;
import dev.espalier.reflect.annotation.Tooltip;
import org.jspecify.annotations.Nullable;

@Tooltip("Follows the player's keys, or the autopilot")
@Component
public final class Hero {
    public static final int SWING_TICKS = 24;

    @Range(min = 0, max = 4)
    @Step(0.05)
    @Tooltip("Pixels a tick")
    public float speed = 1.25f;

    @Range(min = 0)
    @Tooltip("Hit points that one swing takes")
    public int damage = 10;

    @Tooltip("Where a new round begins")
    public @Nullable Entity start;

    /** Ticks until the sword is ready again. */
    public transient int swing;
}
