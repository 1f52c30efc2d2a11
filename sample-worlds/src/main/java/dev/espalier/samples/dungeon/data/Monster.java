package dev.espalier.samples.dungeon.data;

import dev.espalier.reflect.annotation.Component;
import dev.espalier.reflect.annotation.Range;
import dev.espalier.reflect.annotation.Tooltip;

@Tooltip("Bites a hero within reach, and can be slain")
@Component
public final class Monster {
    @Range(min = 0)
    @Tooltip("Hit points that one bite takes")
    public int damage = 4;

    /** Ticks until it can bite again. */
    public transient int rest;
}
