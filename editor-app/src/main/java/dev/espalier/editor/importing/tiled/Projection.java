package dev.espalier.editor.importing.tiled;

import dev.espalier.ecs.level.Shape;
import dev.espalier.ecs.level.TileGrid;
import dev.espalier.editor.importing.draft.Draft;
import dev.espalier.editor.importing.draft.Node;

/**
 * Where a map's cells and objects lie on screen.
 *
 * @param originX how far right of the map's left edge the grid's origin is
 */
record Projection(TileGrid grid, float originX) {
    static Projection of(Node map, Draft draft) {
        int width = map.size("tilewidth");
        int height = map.size("tileheight");
        String orientation = map.text("orientation");
        return switch (orientation) {
            case "isometric" ->
                new Projection(
                        new TileGrid(TileGrid.Kind.ISOMETRIC, width, height),
                        map.count("height", 0) * (float) width / 2);
            case "staggered" -> new Projection(staggered(map, TileGrid.Kind.STAGGERED, 0), 0);
            case "hexagonal" ->
                new Projection(staggered(map, TileGrid.Kind.HEXAGONAL, map.count("hexsidelength", 0)), 0);
            default -> {
                if (!orientation.isEmpty() && !orientation.equals("orthogonal")) {
                    draft.warn(map, "the orientation " + orientation + " is drawn as orthogonal");
                }
                yield new Projection(new TileGrid(TileGrid.Kind.ORTHOGONAL, width, height), 0);
            }
        };
    }

    private static TileGrid staggered(Node map, TileGrid.Kind kind, int side) {
        // Tiled steps from cell to cell by whole pixels.
        TileGrid grid =
                new TileGrid(kind, Math.max(2, map.size("tilewidth") & ~1), Math.max(2, map.size("tileheight") & ~1));
        boolean even = map.text("staggerindex").equals("even");
        if (map.text("staggeraxis").equals("x")) {
            grid.stagger = even ? TileGrid.Stagger.EVEN_COLUMNS : TileGrid.Stagger.ODD_COLUMNS;
        } else {
            grid.stagger = even ? TileGrid.Stagger.EVEN_ROWS : TileGrid.Stagger.ODD_ROWS;
        }
        grid.hexSide = side & ~1;
        return grid;
    }

    boolean isIsometric() {
        return grid.kind == TileGrid.Kind.ISOMETRIC;
    }

    /** An object's coordinates on screen. On an isometric map they run along the grid, a cell's height to a cell. */
    Shape.Vertex project(double x, double y) {
        return isIsometric()
                ? new Shape.Vertex((float) ((x - y) * grid.cellWidth / grid.cellHeight / 2), (float) ((x + y) / 2))
                : new Shape.Vertex((float) x, (float) y);
    }
}
