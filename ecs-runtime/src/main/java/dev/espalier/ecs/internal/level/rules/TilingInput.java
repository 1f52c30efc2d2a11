package dev.espalier.ecs.internal.level.rules;

import dev.espalier.ecs.internal.level.cells.Cells;

/**
 * The cells that an automatic layer's tiles follow from. They are only read.
 *
 * @param values those of the integer grid
 * @param hand those of the {@code AutoTiles}; see {@link HandTiles}
 * @param mask those of the layer that keeps rules from running; empty if there is none
 */
public record TilingInput(Cells values, Cells hand, Cells mask) {
    public static TilingInput of(Cells values) {
        return new TilingInput(values, new Cells(), new Cells());
    }
}
