package dev.espalier.samples.dungeon.data;

import dev.espalier.reflect.annotation.Component;
import dev.espalier.reflect.annotation.Range;
import dev.espalier.reflect.annotation.Tooltip;

@Tooltip("A rectangle, centred on the entity, that cannot be walked through")
@Component
public record Solid(
        @Range(min = 0) float width, @Range(min = 0) float height) {
    public Solid() {
        this(20, 16);
    }
}
