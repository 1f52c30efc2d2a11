package dev.espalier.ecs.level;

import dev.espalier.ecs.internal.level.cells.CellBox;
import dev.espalier.reflect.annotation.Range;
import dev.espalier.reflect.annotation.Tooltip;

/**
 * How the cells of a {@link TileLayer} or an {@link IntGrid} lie in their entity's own space. Columns and rows may be
 * negative. Write the fields freely on the world's thread.
 */
public final class TileGrid {
    /** The arrangements. Later releases may add more. */
    public enum Kind {
        /** Rectangles. The top left corner of cell 0, 0 is the origin. */
        ORTHOGONAL,
        /** Diamonds, with x running down to the right and y down to the left from the top corner of cell 0, 0. */
        ISOMETRIC,
        /** Diamonds in rows or columns, every other one of which is shifted by half a cell. */
        STAGGERED,
        /** Hexagons, arranged as the staggered diamonds are. */
        HEXAGONAL
    }

    /** Which rows are shifted right, or which columns down. Hexagons in rows have a corner at the top. */
    public enum Stagger {
        ODD_ROWS,
        EVEN_ROWS,
        ODD_COLUMNS,
        EVEN_COLUMNS
    }

    /** A column and a row. */
    public record Cell(int x, int y) {}

    @Tooltip("The shape and arrangement of the cells")
    public Kind kind = Kind.ORTHOGONAL;

    @Range(min = 0)
    @Tooltip("The width of the box around one cell")
    public float cellWidth = 16;

    @Range(min = 0)
    @Tooltip("The height of the box around one cell")
    public float cellHeight = 16;

    @Tooltip("Which rows or columns are shifted, on a staggered or hexagonal grid")
    public Stagger stagger = Stagger.ODD_ROWS;

    @Range(min = 0)
    @Tooltip("The length of a hexagon's two sides that run along an axis")
    public float hexSide;

    /** Squares of 16 units. */
    public TileGrid() {}

    /** With the odd rows staggered, where the kind has a stagger. */
    public TileGrid(Kind kind, float cellWidth, float cellHeight) {
        this.kind = kind;
        this.cellWidth = cellWidth;
        this.cellHeight = cellHeight;
    }

    private boolean staggered() {
        return kind == Kind.STAGGERED || kind == Kind.HEXAGONAL;
    }

    private boolean inColumns() {
        return stagger == Stagger.ODD_COLUMNS || stagger == Stagger.EVEN_COLUMNS;
    }

    private double side() {
        return kind == Kind.HEXAGONAL ? hexSide : 0;
    }

    /** The shift of a row or column, in cells. */
    private double shift(int line) {
        boolean even = stagger == Stagger.EVEN_ROWS || stagger == Stagger.EVEN_COLUMNS;
        return ((line & 1) == 0) == even ? 0.5 : 0;
    }

    /** Where the middle of a cell is. */
    public double centerX(int x, int y) {
        if (kind == Kind.ISOMETRIC) {
            return ((double) x - y) * cellWidth / 2;
        }
        if (staggered() && inColumns()) {
            return x * (cellWidth + side()) / 2 + cellWidth / 2.0;
        }
        return (x + 0.5 + (staggered() ? shift(y) : 0)) * cellWidth;
    }

    /** Where the middle of a cell is. */
    public double centerY(int x, int y) {
        if (kind == Kind.ISOMETRIC) {
            return ((double) x + y + 1) * cellHeight / 2;
        }
        if (staggered() && !inColumns()) {
            return y * (cellHeight + side()) / 2 + cellHeight / 2.0;
        }
        return (y + 0.5 + (staggered() ? shift(x) : 0)) * cellHeight;
    }

    /** The cell that covers a point of the entity's own space. */
    public Cell cellAt(double x, double y) {
        if (kind == Kind.ISOMETRIC) {
            return new Cell(floor(y / cellHeight + x / cellWidth), floor(y / cellHeight - x / cellWidth));
        }
        if (!staggered()) {
            return new Cell(floor(x / cellWidth), floor(y / cellHeight));
        }
        if (!inColumns()) {
            return inRows(x / cellWidth, y, cellHeight);
        }
        Cell turned = inRows(y / cellHeight, x, cellWidth);
        return new Cell(turned.y, turned.x);
    }

    private Cell inRows(double along, double across, double depth) {
        double pitch = (depth + side()) / 2;
        int row = floor(across / pitch);
        double inCell = along - shift(row) - Math.floor(along - shift(row));
        // The corners of a cell's box belong to the row before.
        if (across - row * pitch < (depth - side()) * Math.abs(inCell - 0.5)) {
            row--;
        }
        return new Cell(floor(along - shift(row)), row);
    }

    private static int floor(double number) {
        return (int) Math.max(-CellBox.LIMIT, Math.min(CellBox.LIMIT, Math.floor(number)));
    }
}
