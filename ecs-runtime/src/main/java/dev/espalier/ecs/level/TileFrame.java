package dev.espalier.ecs.level;

import dev.espalier.reflect.annotation.Range;

/** One picture of an animated tile: the number of a tile in the same tileset, and how long it shows. */
public record TileFrame(int tile, @Range(min = 0) int millis) {}
