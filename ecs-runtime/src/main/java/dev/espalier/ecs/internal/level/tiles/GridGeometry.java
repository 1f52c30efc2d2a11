package dev.espalier.ecs.internal.level.tiles;

import dev.espalier.ecs.internal.level.cells.CellBox;
import dev.espalier.ecs.internal.level.geometry.Affine2D;
import dev.espalier.ecs.level.TileGrid;

/** Geometry calculations for the cells of a grid. */
public final class GridGeometry {
    private GridGeometry() {}

    public static boolean isStaggered(TileGrid grid) {
        return grid.kind == TileGrid.Kind.STAGGERED || grid.kind == TileGrid.Kind.HEXAGONAL;
    }

    /** Whether it is the columns that are shifted. */
    public static boolean inColumns(TileGrid grid) {
        return isStaggered(grid)
                && (grid.stagger == TileGrid.Stagger.ODD_COLUMNS || grid.stagger == TileGrid.Stagger.EVEN_COLUMNS);
    }

    /** A box that holds every cell within {@code reach}, in the grid's own units, of a rectangle of the world. */
    public static CellBox cellsNear(
            TileGrid grid, Affine2D world, double left, double top, double right, double bottom, double reach) {
        Affine2D back = world.inverse();
        if (!(grid.cellWidth > 0 && grid.cellHeight > 0) || !back.isFinite()) {
            return CellBox.EMPTY;
        }
        CellBox box = CellBox.EMPTY;
        for (int corner = 0; corner < 16; corner++) {
            double x = (corner & 1) == 0 ? left : right;
            double y = (corner & 2) == 0 ? top : bottom;
            TileGrid.Cell cell = grid.cellAt(
                    back.x(x, y) + ((corner & 4) == 0 ? -reach : reach),
                    back.y(x, y) + ((corner & 8) == 0 ? -reach : reach));
            box = box.union(CellBox.at(cell.x(), cell.y()));
        }
        return box.grown(grid.kind == TileGrid.Kind.ORTHOGONAL ? 0 : 1);
    }

    /** The share of the box around it that a cell covers. */
    public static double coverage(TileGrid grid) {
        if (grid.kind == TileGrid.Kind.HEXAGONAL) {
            return (1 + grid.hexSide / (inColumns(grid) ? grid.cellWidth : grid.cellHeight)) / 2;
        }
        return grid.kind == TileGrid.Kind.ISOMETRIC || grid.kind == TileGrid.Kind.STAGGERED ? 0.5 : 1;
    }

    /** The x and then the y coordinates of a cell's corners, clockwise, from its middle. */
    public static double[][] outline(TileGrid grid) {
        double x = grid.cellWidth / 2.0;
        double y = grid.cellHeight / 2.0;
        double side = grid.hexSide / 2.0;
        if (grid.kind == TileGrid.Kind.HEXAGONAL) {
            return inColumns(grid)
                    ? new double[][] {{-side, side, x, side, -side, -x}, {-y, -y, 0, y, y, 0}}
                    : new double[][] {{0, x, x, 0, -x, -x}, {-y, -side, side, y, side, -side}};
        }
        return grid.kind == TileGrid.Kind.ISOMETRIC || grid.kind == TileGrid.Kind.STAGGERED
                ? new double[][] {{0, x, 0, -x}, {-y, 0, y, 0}}
                : new double[][] {{-x, x, x, -x}, {-y, -y, y, y}};
    }
}
