package dev.espalier.samples.dungeon.data;

import dev.espalier.ecs.Entity;
import dev.espalier.reflect.annotation.Component;
import dev.espalier.reflect.annotation.Tooltip;
import org.jspecify.annotations.Nullable;

@Tooltip("Opens one door for the hero who carries it there")
@Component
public final class Key {
    public @Nullable Entity door;
}
