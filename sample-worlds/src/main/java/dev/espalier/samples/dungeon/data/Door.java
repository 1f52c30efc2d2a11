package dev.espalier.samples.dungeon.data;

import dev.espalier.reflect.annotation.Tooltip;

@Tooltip("Its Solid blocks the way only while it is shut")
public final class Door {
    public boolean open;
}
