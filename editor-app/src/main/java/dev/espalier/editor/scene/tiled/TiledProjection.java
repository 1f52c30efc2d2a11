package dev.espalier.editor.scene.tiled;

import dev.espalier.ecs.draw.Area;
import dev.espalier.ecs.level.Shape;
import dev.espalier.ecs.level.TileGrid;
import dev.espalier.editor.scene.importing.ImportNode;
import dev.espalier.editor.scene.importing.SceneDraft;
import java.util.DoubleSummaryStatistics;

/**
 * Computes the screen positions of a Tiled map's cells and objects.
 *
 * @param originX how far right of the map's left edge the grid's origin is
 * @param skewX on an oblique map, how far each row lies right of the one above it
 * @param skewY on an oblique map, how far each column lies below the one before it
 */
record TiledProjection(TileGrid grid, float originX, int skewX, int skewY) {
    private static final int MAX_SKEW = 1 << 16;

    TiledProjection(TileGrid grid, float originX) {
        this(grid, originX, 0, 0);
    }

    /** The projection of a tile's collision shapes, according to its tileset's grid. */
    static TiledProjection ofCollision(ImportNode grid) {
        if (!grid.text("orientation").equals("isometric")) {
            return new TiledProjection(new TileGrid(), 0);
        }
        int width = Math.max(1, grid.count("width", 1));
        return new TiledProjection(
                new TileGrid(TileGrid.Kind.ISOMETRIC, width, Math.max(1, grid.count("height", 1))), width / 2f);
    }

    static TiledProjection of(ImportNode map, SceneDraft draft) {
        int width = map.size("tilewidth");
        int height = map.size("tileheight");
        String orientation = map.text("orientation");
        return switch (orientation) {
            case "isometric" ->
                new TiledProjection(
                        new TileGrid(TileGrid.Kind.ISOMETRIC, width, height),
                        map.count("height", 0) * (float) width / 2);
            case "oblique" -> {
                draft.warn(map, "an oblique map's tiles are shifted to their places, and its grid stays rectangular");
                yield new TiledProjection(
                        new TileGrid(TileGrid.Kind.ORTHOGONAL, width, height),
                        0,
                        skew(map.get("skewx")),
                        skew(map.get("skewy")));
            }
            case "staggered" -> new TiledProjection(staggered(map, TileGrid.Kind.STAGGERED, 0), 0);
            case "hexagonal" ->
                new TiledProjection(staggered(map, TileGrid.Kind.HEXAGONAL, map.count("hexsidelength", 0)), 0);
            default -> {
                if (!orientation.isEmpty() && !orientation.equals("orthogonal")) {
                    draft.warn(map, "the orientation " + orientation + " is drawn as orthogonal");
                }
                yield new TiledProjection(new TileGrid(TileGrid.Kind.ORTHOGONAL, width, height), 0);
            }
        };
    }

    private static int skew(ImportNode pixels) {
        return pixels.isAbsent() ? 0 : (int) pixels.whole(-MAX_SKEW, MAX_SKEW);
    }

    /** Tiled steps from cell to cell by whole pixels, so the two slopes beside a hexagon's side are equal and whole. */
    private static int evened(int size, int side) {
        return Math.max(side == 0 ? 2 : 1, (size - side) / 2 * 2 + side);
    }

    private static TileGrid staggered(ImportNode map, TileGrid.Kind kind, int side) {
        boolean columns = map.text("staggeraxis").equals("x");
        TileGrid grid = new TileGrid(
                kind,
                evened(map.size("tilewidth"), columns ? side : 0),
                evened(map.size("tileheight"), columns ? 0 : side));
        boolean even = map.text("staggerindex").equals("even");
        if (columns) {
            grid.stagger = even ? TileGrid.Stagger.EVEN_COLUMNS : TileGrid.Stagger.ODD_COLUMNS;
        } else {
            grid.stagger = even ? TileGrid.Stagger.EVEN_ROWS : TileGrid.Stagger.ODD_ROWS;
        }
        grid.hexSide = side;
        return grid;
    }

    /** The part of the map that a block of cells covers. */
    Area areaOf(int left, int top, int columns, int rows) {
        DoubleSummaryStatistics xs = new DoubleSummaryStatistics();
        DoubleSummaryStatistics ys = new DoubleSummaryStatistics();
        int right = left + Math.max(0, columns - 1);
        int bottom = top + Math.max(0, rows - 1);
        // The second row and column may be shifted past the first.
        for (int x : new int[] {left, Math.min(left + 1, right), right}) {
            for (int y : new int[] {top, Math.min(top + 1, bottom), bottom}) {
                for (double side : new double[] {-0.5, 0.5}) {
                    xs.accept(originX + grid.centerX(x, y) + side * grid.cellWidth + (y + 0.5 + side) * skewX);
                    ys.accept(grid.centerY(x, y) + side * grid.cellHeight + (x + 0.5 + side) * skewY);
                }
            }
        }
        return new Area(xs.getMin(), ys.getMin(), xs.getMax(), ys.getMax());
    }

    boolean isOblique() {
        return skewX != 0 || skewY != 0;
    }

    boolean isIsometric() {
        return grid.kind == TileGrid.Kind.ISOMETRIC;
    }

    /** An object's coordinates on screen. On an isometric map they run along the grid, a cell's height to a cell. */
    Shape.Vertex project(double x, double y) {
        return isIsometric()
                ? new Shape.Vertex((float) ((x - y) * grid.cellWidth / grid.cellHeight / 2), (float) ((x + y) / 2))
                : new Shape.Vertex((float) (x + y * skewX / grid.cellHeight), (float) (y + x * skewY / grid.cellWidth));
    }
}
