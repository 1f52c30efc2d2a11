package dev.espalier.samples.dungeon.data;

import dev.espalier.reflect.annotation.Component;
import dev.espalier.reflect.annotation.Range;
import dev.espalier.reflect.annotation.Tooltip;

@Tooltip("Picked up by walking over it")
@Component
public final class Loot {
    public int score;

    @Range(min = 0)
    @Tooltip("Hit points restored; a hero in full health leaves it lying")
    public int healing;
}
