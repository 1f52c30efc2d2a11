package dev.espalier.editor.panels.tiles;

import dev.espalier.ecs.internal.level.cells.CellBox;
import dev.espalier.ecs.internal.level.cells.CellContent;
import dev.espalier.ecs.internal.level.cells.Cells;
import dev.espalier.ecs.level.TileGrid.Cell;
import org.jspecify.annotations.Nullable;

/**
 * The selected cells of a layer, empty or not. It is never empty itself, and is not changed.
 *
 * @param mask holds something in each selected cell
 */
record TileSelection(TileLayerView layer, Cells mask) {
    static final CellContent MARK = CellContent.of(1);

    /** How newly chosen cells change a selection. */
    enum Combination {
        REPLACE,
        ADD,
        SUBTRACT,
        INTERSECT;

        static Combination of(boolean shift, boolean shortcut) {
            return shift ? shortcut ? INTERSECT : ADD : shortcut ? SUBTRACT : REPLACE;
        }
    }

    /** Null if no cell is left. */
    static @Nullable TileSelection of(
            TileLayerView layer, @Nullable TileSelection before, Combination how, Cells chosen) {
        Cells old = before == null || how == Combination.REPLACE ? new Cells() : before.mask;
        Cells mask = how == Combination.INTERSECT ? new Cells() : old.copy();
        chosen.forEach((x, y, any) -> mask.set(
                x, y, how == Combination.SUBTRACT ? null : how == Combination.INTERSECT ? old.get(x, y) : MARK));
        return mask.size() == 0 ? null : new TileSelection(layer, mask);
    }

    CellBox bounds() {
        return mask.bounds();
    }

    boolean contains(Cell cell) {
        return mask.get(cell.x(), cell.y()) != null;
    }

    /** Whether a point of the layer's space is in a selected cell. */
    boolean covers(double x, double y) {
        return contains(CellRegions.cellAt(layer.grid(), x, y));
    }
}
