package dev.espalier.samples.dungeon.data;

import dev.espalier.reflect.annotation.Component;
import dev.espalier.reflect.annotation.Tooltip;

@Tooltip("How the game stands")
@Component
public final class Progress {
    public int score;
    public int round = 1;

    @Tooltip("Set it to begin a new round")
    public boolean restart;
}
