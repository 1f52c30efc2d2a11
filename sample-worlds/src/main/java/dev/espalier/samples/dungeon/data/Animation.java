package dev.espalier.samples.dungeon.data;

import dev.espalier.reflect.annotation.Component;
import dev.espalier.reflect.annotation.Range;
import dev.espalier.reflect.annotation.Tooltip;

@Tooltip("Steps the sprite along a strip of the sheet, which starts at a multiple of its own length")
@Component
public record Animation(
        @Range(min = 1) int frames,
        @Range(min = 1, max = 60) int ticksPerFrame) {
    public Animation() {
        this(2, 12);
    }
}
