package dev.espalier.ecs.internal.level.rules;

import dev.espalier.ecs.internal.level.cells.CellBox;
import dev.espalier.ecs.internal.level.cells.CellContent;
import dev.espalier.ecs.internal.level.cells.Cells;
import dev.espalier.ecs.level.TileGrid.Cell;
import java.util.ArrayList;
import java.util.List;

/**
 * Finds the corners to paint around a stroke so that the terrain set has a tile for every cell: the terrains that lead to
 * its neighbours, such as sand between grass and water, and a wider stroke where a diagonal one has no tile.
 */
public final class TerrainTransitions {
    private final TerrainLattice lattice;
    private final TerrainChoices choices;
    private final Cells values;
    private final Cells stroke;
    private final Cells added = new Cells();
    private final int[] marks = new int[TerrainMarks.PLACES];

    private TerrainTransitions(TerrainTiler terrain, Cells values, Cells stroke) {
        lattice = terrain.lattice;
        choices = terrain.choices;
        this.values = values;
        this.stroke = stroke;
    }

    /**
     * The values to paint as well, where 0 empties a cell; none unless the layer's values are corners.
     *
     * @param values with the stroke painted
     * @param fresh the cells whose neighbours to look at
     * @param stroke all that the stroke has painted, which stays as it is
     */
    public static Cells around(LayerTiler layer, Cells values, Cells fresh, Cells stroke) {
        TerrainTiler terrain = layer.terrain();
        if (terrain == null
                || !terrain.lattice.paintsCorners()
                || !layer.faults().isEmpty()) {
            return new Cells();
        }
        TerrainTransitions found = new TerrainTransitions(terrain, values, stroke);
        List<Cell> border = new ArrayList<>();
        fresh.forEach((x, y, content) -> {
            if (!found.unlikeNeighbours(x, y).isEmpty()) {
                border.add(new Cell(x, y));
            }
        });
        // Both steps add to the list as they go through it.
        for (int next = 0; next < border.size(); next++) {
            found.leadOut(border.get(next), border);
        }
        for (int next = 0; next < border.size(); next++) {
            found.widen(border.get(next), border);
        }
        return found.added;
    }

    private int valueAt(int x, int y) {
        CellContent changed = added.get(x, y);
        CellContent content = changed == null ? values.get(x, y) : changed;
        return content == null ? 0 : content.top().id();
    }

    /** The corners around one that hold another value, and may be changed. */
    private List<Cell> unlikeNeighbours(int fromX, int fromY) {
        List<Cell> found = new ArrayList<>(0);
        int painted = valueAt(fromX, fromY);
        for (int place = 0; place < TerrainMarks.PLACES; place++) {
            int x = lattice.column(fromX, fromY, TerrainMarks.dx(place), TerrainMarks.dy(place));
            int y = lattice.row(fromX, fromY, TerrainMarks.dx(place), TerrainMarks.dy(place));
            int old = valueAt(x, y);
            if (old != painted
                    && stroke.get(x, y) == null
                    && CellBox.ALL.contains(x, y)
                    && (old != 0 || !lattice.isBeyondMap(x, y) || lattice.isBeyondMap(fromX, fromY))) {
                found.add(new Cell(x, y));
            }
        }
        return found;
    }

    private void leadOut(Cell from, List<Cell> border) {
        int painted = valueAt(from.x(), from.y());
        for (Cell next : unlikeNeighbours(from.x(), from.y())) {
            int old = valueAt(next.x(), next.y());
            int between = choices.graph.between(painted, old);
            if (between != old && added.get(next.x(), next.y()) == null) {
                added.set(next.x(), next.y(), CellContent.of(between));
                border.add(next);
            }
        }
    }

    /** Each change leaves fewer cells without a tile, so the changes come to an end. */
    private void widen(Cell from, List<Cell> border) {
        int painted = valueAt(from.x(), from.y());
        for (Cell next : unlikeNeighbours(from.x(), from.y())) {
            if (misfitsAround(from) == 0) {
                return;
            }
            int before = misfitsAround(next);
            CellContent old = added.set(next.x(), next.y(), CellContent.of(painted));
            if (misfitsAround(next) < before) {
                border.add(next);
            } else {
                added.set(next.x(), next.y(), old);
            }
        }
    }

    /** How many of the four cells that share a corner have no tile that fits. */
    private int misfitsAround(Cell corner) {
        int misfits = 0;
        for (int cell = 0; cell < 4; cell++) {
            for (int at = 0; at < 4; at++) {
                int right = (at & 1) - (cell & 1);
                int down = (at >> 1) - (cell >> 1);
                marks[2 * (at & 1) + 6 * (at >> 1)] = lattice.terrainOf(valueAt(
                        lattice.column(corner.x(), corner.y(), right, down),
                        lattice.row(corner.x(), corner.y(), right, down)));
            }
            misfits += TerrainMarks.isBlank(marks) || choices.choose(marks).fits ? 0 : 1;
        }
        return misfits;
    }
}
