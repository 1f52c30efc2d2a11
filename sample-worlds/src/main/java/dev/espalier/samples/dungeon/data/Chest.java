package dev.espalier.samples.dungeon.data;

import dev.espalier.reflect.annotation.Component;
import dev.espalier.reflect.annotation.Tooltip;

@Tooltip("The round is won when every chest is open")
@Component
public final class Chest {
    public int score = 100;
    public boolean open;
}
