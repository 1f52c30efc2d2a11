package dev.espalier.editor.panels.tiles;

import dev.espalier.ecs.draw.Piece;
import dev.espalier.ecs.internal.level.geometry.Affine2D;
import dev.espalier.ecs.internal.level.tiles.GridGeometry;
import dev.espalier.ecs.level.TileGrid;
import dev.espalier.editor.panels.viewport.render.BoundingRect;
import dev.espalier.editor.panels.viewport.render.PixelRaster;
import dev.espalier.editor.panels.viewport.render.RasterTexture;
import dev.espalier.editor.panels.viewport.render.ViewportImageCache;
import dev.espalier.editor.ui.theme.FxColors;
import javafx.scene.image.Image;
import org.jspecify.annotations.Nullable;

/** Caches the pixels of tiles. A lookup allocates nothing, since one drawing of a large map makes a million of them. */
final class TileTextureCache {
    private static final int SLOTS = 4096;
    private static final int SHAPE_SIDE = 128;
    private static final RasterTexture MISSING = crossedBox();

    private record Entry(
            String image,
            int x,
            int y,
            int width,
            int height,
            int rgb,
            @Nullable RasterTexture texture) {}

    private final ViewportImageCache images;
    private @Nullable Entry[] entries = new Entry[SLOTS];
    private int version;

    TileTextureCache(ViewportImageCache images) {
        this.images = images;
    }

    /** Changes when any image has been loaded. */
    int version() {
        if (version != images.version()) {
            version = images.version();
            entries = new Entry[SLOTS];
        }
        return version;
    }

    /** Where a piece's unit square goes; with y up, mirrored in place so that it stays upright. */
    static Affine2D unit(Piece piece, boolean yUp) {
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

    /** Tinted, and not faded; null if there is none, or none yet. */
    @Nullable
    Image picture(Piece piece) {
        return piece.image().isEmpty()
                ? null
                : images.picture(piece.image(), source(piece), FxColors.of(piece.color() | 0xff000000));
    }

    private static BoundingRect source(Piece it) {
        return new BoundingRect(
                it.sourceX(),
                it.sourceY(),
                (double) it.sourceX() + it.sourceWidth(),
                (double) it.sourceY() + it.sourceHeight());
    }

    /** Null while its image is loading. */
    @Nullable
    RasterTexture of(Piece piece) {
        int rgb = piece.color() & 0xffffff;
        int slot = ((piece.image().hashCode() + rgb + piece.sourceX() * 4099 + piece.sourceY()) * 0x9e3779b9) >>> 20;
        Entry entry = entries[slot];
        if (entry == null
                || entry.x != piece.sourceX()
                || entry.y != piece.sourceY()
                || entry.rgb != rgb
                || entry.width != piece.sourceWidth()
                || entry.height != piece.sourceHeight()
                || !entry.image.equals(piece.image())) {
            Image picture = picture(piece);
            boolean lost = piece.image().isEmpty() || images.problem(piece.image(), source(piece)) != null;
            RasterTexture texture = picture != null ? images.texture(picture) : lost ? MISSING : null;
            entry = new Entry(
                    piece.image(),
                    piece.sourceX(),
                    piece.sourceY(),
                    piece.sourceWidth(),
                    piece.sourceHeight(),
                    rgb,
                    texture);
            entries[slot] = entry;
        }
        return entry.texture;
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
    static RasterTexture cell(TileGrid grid, int argb) {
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
