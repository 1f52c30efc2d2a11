package dev.espalier.ecs.internal.level.rules;

import dev.espalier.ecs.internal.level.cells.CellBox;
import dev.espalier.ecs.internal.level.cells.CellContent;
import dev.espalier.ecs.internal.level.cells.Cells;
import dev.espalier.ecs.level.TileGrid;
import java.util.ArrayDeque;
import java.util.Deque;

/** Surrounds painted corners with the terrains that lead to their neighbours, such as sand between grass and water. */
public final class TerrainTransitions {
    private TerrainTransitions() {}

    /**
     * The values to paint as well, where 0 empties a cell; none unless the layer's values are corners.
     *
     * @param values with the stroke painted
     * @param fresh the cells whose neighbours to look at
     * @param stroke all that the stroke has painted, which stays as it is
     */
    public static Cells around(LayerTiler layer, Cells values, Cells fresh, Cells stroke) {
        Cells added = new Cells();
        TerrainTiler terrain = layer.terrain();
        if (terrain == null
                || !terrain.lattice.paintsCorners()
                || !layer.faults().isEmpty()) {
            return added;
        }
        Deque<TileGrid.Cell> open = new ArrayDeque<>();
        fresh.forEach((x, y, content) -> open.add(new TileGrid.Cell(x, y)));
        while (!open.isEmpty()) {
            TileGrid.Cell from = open.remove();
            CellContent changed = added.get(from.x(), from.y());
            int painted = changed == null
                    ? valueAt(values, from.x(), from.y())
                    : changed.top().id();
            for (int place = 0; place < TerrainMarks.PLACES; place++) {
                int x = terrain.lattice.column(from.x(), from.y(), TerrainMarks.dx(place), TerrainMarks.dy(place));
                int y = terrain.lattice.row(from.x(), from.y(), TerrainMarks.dx(place), TerrainMarks.dy(place));
                int old = valueAt(values, x, y);
                if (old != painted
                        && stroke.get(x, y) == null
                        && added.get(x, y) == null
                        && CellBox.ALL.contains(x, y)
                        && (old != 0
                                || !terrain.lattice.isBeyondMap(x, y)
                                || terrain.lattice.isBeyondMap(from.x(), from.y()))) {
                    int between = terrain.choices.graph.between(painted, old);
                    if (between != old) {
                        added.set(x, y, CellContent.of(between));
                        open.add(new TileGrid.Cell(x, y));
                    }
                }
            }
        }
        return added;
    }

    private static int valueAt(Cells values, int x, int y) {
        CellContent content = values.get(x, y);
        return content == null ? 0 : content.top().id();
    }
}
