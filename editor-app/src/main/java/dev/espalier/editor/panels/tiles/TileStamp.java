package dev.espalier.editor.panels.tiles;

import dev.espalier.ecs.internal.level.cells.CellBox;
import dev.espalier.ecs.internal.level.cells.CellContent;
import dev.espalier.ecs.internal.level.cells.CellContent.Part;
import dev.espalier.ecs.internal.level.cells.CellTraversal;
import dev.espalier.ecs.internal.level.cells.Cells;
import java.util.function.IntBinaryOperator;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** The immutable block of cells that a brush paints, from 0, 0 to its size. Its empty cells leave the layer alone. */
record TileStamp(Cells cells, int width, int height) {
    static final TileStamp NONE = new TileStamp(new Cells(), 1, 1);

    static TileStamp of(CellContent content) {
        Cells cells = new Cells();
        cells.set(0, 0, content);
        return new TileStamp(cells, 1, 1);
    }

    /** A copy of a box of cells. */
    static TileStamp cut(Cells from, CellBox box) {
        Cells cells = new Cells();
        CellTraversal.rows(
                from, box, false, false, (x, y, content) -> cells.set(x - box.left(), y - box.top(), content));
        return new TileStamp(cells, box.right() - box.left() + 1, box.bottom() - box.top() + 1);
    }

    boolean isEmpty() {
        return cells.size() == 0;
    }

    /** The cell at this position when the stamp is repeated over the whole plane. */
    @Nullable
    CellContent patternAt(int x, int y) {
        return cells.get(Math.floorMod(x, width), Math.floorMod(y, height));
    }

    /** Visits its cells with its middle on this one. */
    void place(int x, int y, Cells.Visitor visitor) {
        cells.forEach((dx, dy, content) -> {
            if (CellBox.ALL.contains(x + dx - (width - 1) / 2, y + dy - (height - 1) / 2)) {
                visitor.visit(x + dx - (width - 1) / 2, y + dy - (height - 1) / 2, content);
            }
        });
    }

    TileStamp turned(TileTurn turn) {
        return switch (turn) {
            case FLIP_X -> map(width, height, (x, y) -> width - 1 - x, (x, y) -> y, turn::of);
            case FLIP_Y -> map(width, height, (x, y) -> x, (x, y) -> height - 1 - y, turn::of);
            case CLOCKWISE -> map(height, width, (x, y) -> height - 1 - y, (x, y) -> x, turn::of);
        };
    }

    /** The same tiles from the last row to the first, for a layer whose rows run up the screen. */
    TileStamp rowsReversed() {
        return map(width, height, (x, y) -> x, (x, y) -> height - 1 - y, UnaryOperator.identity());
    }

    /** Each hexagon turned by a sixth, where it is. */
    TileStamp turnedHexagons() {
        return map(
                width,
                height,
                (x, y) -> x,
                (x, y) -> y,
                it -> TileTurn.with(it, it.flipX(), it.flipY(), it.diagonal(), it.rotation() + 60, it.dx(), it.dy()));
    }

    private TileStamp map(
            int across, int down, IntBinaryOperator toX, IntBinaryOperator toY, UnaryOperator<Part> change) {
        Cells moved = new Cells();
        cells.forEach((x, y, content) -> moved.set(
                toX.applyAsInt(x, y),
                toY.applyAsInt(x, y),
                new CellContent(content.parts().stream().map(change).toList())));
        return new TileStamp(moved, across, down);
    }
}
