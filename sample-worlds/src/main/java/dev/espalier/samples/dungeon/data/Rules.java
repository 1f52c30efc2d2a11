package dev.espalier.samples.dungeon.data;

import dev.espalier.reflect.annotation.Component;
import dev.espalier.reflect.annotation.Range;
import dev.espalier.reflect.annotation.Step;
import dev.espalier.reflect.annotation.Tooltip;

@Tooltip("The difficulty")
@Component
public final class Rules {
    @Range(min = 0, max = 3)
    @Step(0.1)
    @Tooltip("Multiplies the speed of every monster")
    public float monsterSpeed = 1;

    @Tooltip("Whether monsters bite")
    public boolean monstersBite = true;
}
