package dev.espalier.ecs.internal.level.rules;

import static dev.espalier.ecs.internal.level.rules.TerrainMarks.MIDDLE;
import static dev.espalier.ecs.internal.level.rules.TerrainMarks.PLACES;

import dev.espalier.ecs.internal.level.cells.CellBox;
import dev.espalier.ecs.internal.level.tiles.GridGeometry;
import dev.espalier.ecs.level.AutoTiles;
import dev.espalier.ecs.level.TerrainSet;
import dev.espalier.ecs.level.TerrainType;
import dev.espalier.ecs.level.TileGrid;
import java.util.Arrays;

/** Which painted values give a tile its marks. */
final class TerrainLattice {
    private final AutoTiles.Painted painted;
    private final TerrainSet.Kind kind;
    private final boolean dual;
    private final boolean staggered;
    private final boolean inColumns;
    private final int shiftedLines;
    private final CellBox map;
    private final int[] terrains;

    TerrainLattice(AutoTiles settings, TerrainSet set, TileGrid grid) {
        painted = settings.painted == null ? AutoTiles.Painted.CELLS : settings.painted;
        kind = set.kind();
        dual = set.dualGrid() && kind == TerrainSet.Kind.CORNER && painted == AutoTiles.Painted.CELLS;
        staggered = GridGeometry.isStaggered(grid);
        inColumns = GridGeometry.inColumns(grid);
        shiftedLines =
                grid.stagger == TileGrid.Stagger.EVEN_ROWS || grid.stagger == TileGrid.Stagger.EVEN_COLUMNS ? 0 : 1;
        map = TilingSetup.mapOf(settings);
        terrains = set.terrains().stream().mapToInt(TerrainType::id).sorted().toArray();
    }

    /** Whether the painted cells are the corners of tiles that are drawn half a cell up and to the left. */
    boolean isDual() {
        return dual;
    }

    /** Whether each value is one corner. */
    boolean paintsCorners() {
        return dual || painted == AutoTiles.Painted.CORNERS;
    }

    /** How many cells away a value can change a tile. */
    int reach() {
        return staggered ? 2 : 1;
    }

    private int shift(int line) {
        return (line & 1) == shiftedLines ? 1 : 0;
    }

    /** The column of a neighbour. On a staggered grid, the steps are those of an isometric one. */
    int column(int x, int y, int right, int down) {
        if (!staggered) {
            return x + right;
        }
        return inColumns ? x + right - down : x + ((shift(y) + right - down - shift(y + right + down)) >> 1);
    }

    /** The row of a neighbour. */
    int row(int x, int y, int right, int down) {
        if (!staggered) {
            return y + down;
        }
        return inColumns ? y + ((shift(x) + right + down - shift(x + right - down)) >> 1) : y + right + down;
    }

    /** The column of the value that stands for a place of a tile; with whole cells, that of the neighbour there. */
    int valueColumn(int x, int y, int place) {
        return painted == AutoTiles.Painted.HALF_CELLS
                ? 2 * x + 1 + TerrainMarks.dx(place)
                : column(x, y, step(TerrainMarks.dx(place)), step(TerrainMarks.dy(place)));
    }

    int valueRow(int x, int y, int place) {
        return painted == AutoTiles.Painted.HALF_CELLS
                ? 2 * y + 1 + TerrainMarks.dy(place)
                : row(x, y, step(TerrainMarks.dx(place)), step(TerrainMarks.dy(place)));
    }

    private int step(int toward) {
        return dual ? Math.min(0, toward) : painted == AutoTiles.Painted.CORNERS ? Math.max(0, toward) : toward;
    }

    /** Whether one value is a whole tile's terrain. */
    boolean paintsWholeTiles() {
        return painted == AutoTiles.Painted.CELLS && !dual;
    }

    /** Writes the marks that a cell's tile should have; all 0 if it should have no tile. */
    void wanted(ValueWindow window, int x, int y, TerrainGraph graph, int[] out) {
        if (paintsWholeTiles()) {
            wantedByCells(window, x, y, graph, out);
            return;
        }
        // What is painted on the map's edge belongs to the tiles inside it.
        boolean shown = dual || map.contains(x, y);
        for (int place = 0; place < PLACES; place++) {
            out[place] = 0;
            if (TerrainMarks.isShared(kind, place)) {
                int column = valueColumn(x, y, place);
                int row = valueRow(x, y, place);
                int value = terrainOf(window.get(column, row));
                out[place] = value == ValueWindow.OUTSIDE ? 0 : value;
                shown = shown || (out[place] != 0 && isBeyondMap(column, row));
            }
        }
        if (!shown) {
            Arrays.fill(out, 0);
        }
    }

    /** A grid may hold other values too, such as a ladder, which count as empty here. */
    int terrainOf(int value) {
        return value == ValueWindow.OUTSIDE || Arrays.binarySearch(terrains, value) >= 0 ? value : 0;
    }

    /** Whether a corner or a side belongs to no tile of the map. */
    boolean isBeyondMap(int column, int row) {
        return !touchesMap(column, row);
    }

    private boolean touchesMap(int column, int row) {
        if (painted == AutoTiles.Painted.HALF_CELLS) {
            return map.contains(column >> 1, row >> 1)
                    || map.contains((column - 1) >> 1, (row - 1) >> 1)
                    || map.contains(column >> 1, (row - 1) >> 1)
                    || map.contains((column - 1) >> 1, row >> 1);
        }
        boolean touches = false;
        for (int corner = 0; corner < 4; corner++) {
            int right = -(corner & 1);
            int down = -(corner >> 1);
            touches |= map.contains(column(column, row, right, down), row(column, row, right, down));
        }
        return touches;
    }

    private void wantedByCells(ValueWindow window, int x, int y, TerrainGraph graph, int[] out) {
        int own = terrainOf(window.get(x, y));
        if (own == 0 || own == ValueWindow.OUTSIDE) {
            Arrays.fill(out, 0);
            return;
        }
        for (int place = 0; place < PLACES; place++) {
            int value = terrainOf(window.get(valueColumn(x, y, place), valueRow(x, y, place)));
            // A terrain goes on past the map's edge.
            out[place] = value == ValueWindow.OUTSIDE ? own : graph.lower(own, value);
        }
        for (int corner = 0; corner < PLACES; corner += 2) {
            int beside = out[MIDDLE + TerrainMarks.dx(corner)];
            int above = out[MIDDLE + 3 * TerrainMarks.dy(corner)];
            out[corner] = graph.lower(out[corner], graph.lower(beside, above));
        }
        for (int place = 0; place < PLACES; place++) {
            out[place] = place == MIDDLE || TerrainMarks.isShared(kind, place) ? out[place] : 0;
        }
    }
}
