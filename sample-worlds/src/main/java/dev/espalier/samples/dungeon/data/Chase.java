package dev.espalier.samples.dungeon.data;

import dev.espalier.ecs.Entity;
import dev.espalier.reflect.annotation.Component;
import dev.espalier.reflect.annotation.Range;
import dev.espalier.reflect.annotation.Step;
import dev.espalier.reflect.annotation.Tooltip;
import org.jspecify.annotations.Nullable;

@Tooltip("Walks towards a target that comes near, without leaving its parent's floor")
@Component
public final class Chase {
    @Tooltip("With none, it picks the hero")
    public @Nullable Entity target;

    @Range(min = 0, max = 3)
    @Step(0.05)
    @Tooltip("Pixels a tick")
    public float speed = 0.4f;

    @Range(min = 0)
    @Tooltip("How near the target must be, in pixels")
    public float sight = 80;
}
