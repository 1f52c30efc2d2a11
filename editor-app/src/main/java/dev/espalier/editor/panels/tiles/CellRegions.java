package dev.espalier.editor.panels.tiles;

import dev.espalier.ecs.internal.level.cells.CellBox;
import dev.espalier.ecs.internal.level.cells.CellContent;
import dev.espalier.ecs.internal.level.cells.Cells;
import dev.espalier.ecs.internal.level.tiles.GridGeometry;
import dev.espalier.ecs.level.TileGrid;
import dev.espalier.ecs.level.TileGrid.Cell;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Works out which cells a line, a fill or a selection covers, on any grid. */
final class CellRegions {
    /** The most cells that one stroke changes. */
    static final int MAX_CELLS = 2_000_000;

    static final String TOO_MANY = "That is more than 2,000,000 cells; do it in parts.";

    private static final CellContent MARK = TileSelection.MARK;

    private CellRegions() {}

    static CellBox between(Cell from, Cell to) {
        return CellBox.at(from.x(), from.y()).union(CellBox.at(to.x(), to.y()));
    }

    /** A point on the edge between two cells always counts for the same side, whatever its last bits are. */
    static Cell cellAt(TileGrid grid, double x, double y) {
        return grid.cellAt(x + grid.cellWidth * 1e-4, y + grid.cellHeight * 3e-4);
    }

    /** Every cell of a box; null if there are too many. */
    static @Nullable Cells all(CellBox box) {
        if (box.area() > MAX_CELLS) {
            return null;
        }
        Cells marked = new Cells();
        for (int y = box.top(); y <= box.bottom(); y++) {
            for (int x = box.left(); x <= box.right(); x++) {
                marked.set(x, y, MARK);
            }
        }
        return marked;
    }

    /** The cells that hold the same tiles as this one, however they are flipped. None for an empty cell. */
    static Cells alike(Cells cells, Cell like) {
        CellContent wanted = cells.get(like.x(), like.y());
        Cells found = new Cells();
        if (wanted != null) {
            cells.forEach((x, y, content) -> found.set(x, y, sameTiles(wanted, content) ? content : null));
        }
        return found;
    }

    private static boolean sameTiles(CellContent one, CellContent other) {
        boolean same = one.parts().size() == other.parts().size();
        for (int i = 0; same && i < one.parts().size(); i++) {
            same = one.parts().get(i).id() == other.parts().get(i).id()
                    && one.parts().get(i).tileset() == other.parts().get(i).tileset();
        }
        return same;
    }

    /** The cells of a line, including both ends and without gaps. */
    static List<Cell> line(TileGrid grid, Cell from, Cell to) {
        long length = Math.max(Math.abs((long) to.x() - from.x()), Math.abs((long) to.y() - from.y()));
        boolean staggered = GridGeometry.isStaggered(grid);
        long steps = Math.min(MAX_CELLS, staggered ? 3 * length : length);
        List<Cell> cells = new ArrayList<>(List.of(from));
        for (int step = 1; step <= steps; step++) {
            double share = (double) step / (double) steps;
            Cell next = staggered
                    ? cellAt(
                            grid,
                            mix(grid.centerX(from.x(), from.y()), grid.centerX(to.x(), to.y()), share),
                            mix(grid.centerY(from.x(), from.y()), grid.centerY(to.x(), to.y()), share))
                    : new Cell((int) Math.round(mix(from.x(), to.x(), share)), (int)
                            Math.round(mix(from.y(), to.y(), share)));
            if (!next.equals(cells.get(cells.size() - 1))) {
                cells.add(next);
            }
        }
        return cells;
    }

    private static double mix(double from, double to, double share) {
        return from + (to - from) * share;
    }

    /** The {@link #neighbours(TileGrid, int, int)} of every cell, at the index {@code (x & 1) + 2 * (y & 1)}. */
    static List<List<Cell>> neighbours(TileGrid grid) {
        return List.of(neighbours(grid, 0, 0), neighbours(grid, 1, 0), neighbours(grid, 0, 1), neighbours(grid, 1, 1));
    }

    /** The steps from a cell to those that share an edge with it. */
    static List<Cell> neighbours(TileGrid grid, int x, int y) {
        double[][] corners = GridGeometry.outline(grid);
        List<Cell> steps = new ArrayList<>();
        for (int i = 0; i < corners[0].length; i++) {
            int next = (i + 1) % corners[0].length;
            Cell beyond = grid.cellAt(
                    grid.centerX(x, y) + corners[0][i] + corners[0][next],
                    grid.centerY(x, y) + corners[1][i] + corners[1][next]);
            steps.add(new Cell(beyond.x() - x, beyond.y() - y));
        }
        return steps;
    }

    /**
     * The cells equal to this one that can be reached from it. An empty area that is not enclosed has no end, so it is
     * limited to the view. Null if there are too many.
     */
    static @Nullable Cells fill(TileGrid grid, Cells cells, Cell start, CellBox view) {
        Cells enclosed = flood(grid, cells, start, cells.bounds(), cells.get(start.x(), start.y()) == null);
        return enclosed != null
                ? enclosed
                : cells.get(start.x(), start.y()) != null ? null : flood(grid, cells, start, view, false);
    }

    private static @Nullable Cells flood(
            TileGrid grid, Cells cells, Cell start, CellBox limit, boolean mustBeEnclosed) {
        List<List<Cell>> steps = neighbours(grid);
        CellContent like = cells.get(start.x(), start.y());
        Cells reached = new Cells();
        reached.set(start.x(), start.y(), MARK);
        Deque<Cell> frontier = new ArrayDeque<>(List.of(start));
        while (!frontier.isEmpty()) {
            Cell at = frontier.remove();
            for (Cell step : steps.get((at.x() & 1) + 2 * (at.y() & 1))) {
                int x = at.x() + step.x();
                int y = at.y() + step.y();
                boolean inside = limit.contains(x, y);
                if ((!inside && mustBeEnclosed) || reached.size() > MAX_CELLS) {
                    return null;
                }
                if (inside && Objects.equals(like, cells.get(x, y)) && reached.set(x, y, MARK) == null) {
                    frontier.add(new Cell(x, y));
                }
            }
        }
        return reached;
    }
}
