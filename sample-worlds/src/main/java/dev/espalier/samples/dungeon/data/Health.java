package dev.espalier.samples.dungeon.data;

import dev.espalier.reflect.annotation.Component;
import dev.espalier.reflect.annotation.EditorAction;
import dev.espalier.reflect.annotation.Range;
import dev.espalier.reflect.annotation.Tooltip;

@Tooltip("At 0 its owner falls, and above 0 gets up again")
@Component
public final class Health {
    @Range(min = 0, max = 100)
    @Tooltip("Hit points left")
    public int hp = 100;

    @Range(min = 1)
    @Tooltip("Hit points when fully healed")
    public int max = 100;

    @EditorAction
    @Tooltip("Restores all hit points")
    public void heal() {
        hp = max;
    }

    /** Hurts or heals, within 0 and the maximum. */
    public void change(long amount) {
        hp = (int) Math.max(0, Math.min(Math.max(hp, max), hp + amount));
    }

    /** What is left, from 0 to 1. */
    public double share() {
        return Math.max(0, Math.min(1, hp / (double) Math.max(1, max)));
    }
}
