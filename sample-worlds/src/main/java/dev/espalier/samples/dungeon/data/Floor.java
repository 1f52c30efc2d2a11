package dev.espalier.samples.dungeon.data;

import dev.espalier.reflect.annotation.Component;
import dev.espalier.reflect.annotation.Range;
import dev.espalier.reflect.annotation.Tooltip;

@Tooltip("A rectangle, centred on the entity, that the monsters under it keep to")
@Component
public record Floor(
        @Range(min = 0) float width, @Range(min = 0) float height) {
    public Floor() {
        this(64, 64);
    }
}
