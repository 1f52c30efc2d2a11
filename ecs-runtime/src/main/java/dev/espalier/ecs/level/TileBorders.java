package dev.espalier.ecs.level;

import dev.espalier.reflect.annotation.Range;

/** The borders of a nine-slice tile, in pixels. They keep their size when the tile is stretched. */
public record TileBorders(
        @Range(min = 0) int left,
        @Range(min = 0) int top,
        @Range(min = 0) int right,
        @Range(min = 0) int bottom) {}
