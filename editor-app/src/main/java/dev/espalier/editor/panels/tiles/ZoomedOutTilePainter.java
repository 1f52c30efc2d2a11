package dev.espalier.editor.panels.tiles;

import dev.espalier.ecs.internal.level.cells.CellChunk;
import dev.espalier.ecs.internal.level.cells.CellContent;
import dev.espalier.ecs.internal.level.cells.Cells;
import dev.espalier.ecs.internal.level.geometry.Affine2D;
import dev.espalier.ecs.level.TileGrid;
import dev.espalier.editor.panels.viewport.render.BoundingRect;
import dev.espalier.editor.panels.viewport.render.PixelRaster;
import java.util.IdentityHashMap;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Draws cells that are about a pixel or smaller, pixel by pixel, so that the cost follows the view and not the map. */
final class ZoomedOutTilePainter {
    /** Tiles up to this many pixels across are drawn as one colour. */
    static final double MAX_TILE_PIXELS = 2;

    private static final int MAX_COLORS = 1 << 16;

    private final IdentityHashMap<CellContent, Integer> colors = new IdentityHashMap<>();
    private final Function<CellContent, Integer> colorOf;

    /** Takes a function that gives the premultiplied colour that stands for a cell. */
    ZoomedOutTilePainter(Function<CellContent, Integer> colorOf) {
        this.colorOf = colorOf;
    }

    void forgetColors() {
        colors.clear();
    }

    /** Says whether it drew anything. */
    boolean paint(PixelRaster raster, TileGrid grid, Cells cells, Affine2D toPixels, BoundingRect part) {
        if (colors.size() > MAX_COLORS) {
            colors.clear();
        }
        Affine2D back = toPixels.inverse();
        boolean drew = false;
        @Nullable CellChunk chunk = null;
        long chunkKey = 0;
        boolean looked = false;
        for (int y = Math.max(0, (int) part.top()); y < Math.min(raster.height(), part.bottom()); y++) {
            for (int x = Math.max(0, (int) part.left()); x < Math.min(raster.width(), part.right()); x++) {
                TileGrid.Cell cell = grid.cellAt(back.x(x + 0.5, y + 0.5), back.y(x + 0.5, y + 0.5));
                long key = Cells.key(cell.x() >> CellChunk.BITS, cell.y() >> CellChunk.BITS);
                if (!looked || key != chunkKey) {
                    chunk = cells.chunkAt(cell.x(), cell.y());
                    chunkKey = key;
                    looked = true;
                }
                CellContent content = chunk == null ? null : chunk.get(cell.x(), cell.y());
                if (content != null) {
                    Integer known = colors.get(content);
                    raster.pixels()[y * raster.width() + x] =
                            known != null ? known : colors.computeIfAbsent(content, colorOf);
                    drew = true;
                }
            }
        }
        return drew;
    }
}
