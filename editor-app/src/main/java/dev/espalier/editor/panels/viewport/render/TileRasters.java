package dev.espalier.editor.panels.viewport.render;

import dev.espalier.ecs.draw.Piece;
import dev.espalier.ecs.internal.level.geometry.Affine2D;
import dev.espalier.ecs.internal.level.geometry.ArgbColors;
import dev.espalier.ecs.internal.level.tiles.GridGeometry;
import dev.espalier.ecs.level.IntGrid;
import dev.espalier.ecs.level.TileGrid;
import java.util.List;

/** What is needed to put tiles and the cells of integer grids on a {@link PixelRaster}. It needs no JavaFX. */
public final class TileRasters {
    /** Stands for a picture that cannot be read. */
    public static final RasterTexture MISSING = crossedBox();

    private static final int SHAPE_SIDE = 128;
    private static final List<String> SPARE_COLORS =
            List.of("#8b949e", "#e0434c", "#3d9a50", "#4c9aff", "#ffd95a", "#a371f7", "#f0883e", "#39c5cf");

    private TileRasters() {}

    /** Where a piece's unit square goes; with y up, mirrored in place so that it stays upright. */
    public static Affine2D unit(Piece piece, boolean yUp) {
        double x = piece.x(0, 0);
        double y = piece.y(0, 0);
        double sign = yUp ? -1 : 1;
        return new Affine2D(
                piece.x(1, 0) - x,
                sign * (piece.y(1, 0) - y),
                piece.x(0, 1) - x,
                sign * (piece.y(0, 1) - y),
                x,
                yUp ? 2 * piece.middleY() - y : y);
    }

    /** The colour for a value of an integer grid that has none of its own. */
    public static String spareColor(int value) {
        return SPARE_COLORS.get(Math.floorMod(value, SPARE_COLORS.size()));
    }

    public static int colorOf(IntGrid numbers, int value) {
        return ArgbColors.parse(numbers.meanings.stream()
                .filter(it -> it != null && it.value() == value && it.color() != null)
                .findFirst()
                .map(IntGrid.Meaning::color)
                .orElse(spareColor(value)));
    }

    private static RasterTexture crossedBox() {
        int side = 16;
        int[] pixels = new int[side * side];
        for (int at = 0; at < pixels.length; at++) {
            int x = at % side;
            int y = at / side;
            pixels[at] = PixelRaster.scaled(0xfff85149, x == 0 || y == 0 || x == y || x + y == side ? 200 : 40);
        }
        return new RasterTexture(pixels, side, side);
    }

    /** The shape of a cell, filling the box around it, in one colour. */
    public static RasterTexture cell(TileGrid grid, int argb) {
        int color = PixelRaster.scaled(argb | 0xff000000, argb >>> 24);
        if (!GridGeometry.isStaggered(grid) && grid.kind != TileGrid.Kind.ISOMETRIC) {
            return new RasterTexture(new int[] {color}, 1, 1);
        }
        int[] pixels = new int[SHAPE_SIDE * SHAPE_SIDE];
        for (int at = 0; at < pixels.length; at++) {
            int row = at / SHAPE_SIDE;
            TileGrid.Cell cell = grid.cellAt(
                    grid.centerX(0, 0) + ((at % SHAPE_SIDE + 0.5) / SHAPE_SIDE - 0.5) * grid.cellWidth,
                    grid.centerY(0, 0) + ((row + 0.5) / SHAPE_SIDE - 0.5) * grid.cellHeight);
            pixels[at] = cell.x() == 0 && cell.y() == 0 ? color : 0;
        }
        return new RasterTexture(pixels, SHAPE_SIDE, SHAPE_SIDE);
    }
}
