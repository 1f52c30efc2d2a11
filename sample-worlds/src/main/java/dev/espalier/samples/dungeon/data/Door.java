package dev.espalier.samples.dungeon.data;

import dev.espalier.reflect.annotation.Component;
import dev.espalier.reflect.annotation.Tooltip;

@Tooltip("Its Solid blocks the way only while it is shut")
@Component
public final class Door {
    public boolean open;
}
