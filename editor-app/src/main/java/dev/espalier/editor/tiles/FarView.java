package dev.espalier.editor.tiles;

import dev.espalier.ecs.internal.cells.Cells;
import dev.espalier.ecs.internal.cells.Chunk;
import dev.espalier.ecs.internal.cells.Content;
import dev.espalier.ecs.internal.geometry.Affine;
import dev.espalier.ecs.level.TileGrid;
import dev.espalier.editor.raster.Raster;
import dev.espalier.editor.viewport.Box;
import java.util.IdentityHashMap;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Draws cells that are about a pixel or smaller, pixel by pixel, so that the cost follows the view and not the map. */
final class FarView {
    /** Tiles up to this many pixels across are drawn as one colour. */
    static final double LARGEST_TILE = 2;

    private static final int MOST_COLORS = 1 << 16;

    private final IdentityHashMap<Content, Integer> colors = new IdentityHashMap<>();
    private final Function<Content, Integer> colorOf;

    /** Takes a function that gives the premultiplied colour that stands for a cell. */
    FarView(Function<Content, Integer> colorOf) {
        this.colorOf = colorOf;
    }

    void forgetColors() {
        colors.clear();
    }

    /** Says whether it drew anything. */
    boolean paint(Raster raster, TileGrid grid, Cells cells, Affine toPixels, Box part) {
        if (colors.size() > MOST_COLORS) {
            colors.clear();
        }
        Affine back = toPixels.inverse();
        boolean drew = false;
        @Nullable Chunk chunk = null;
        long chunkKey = 0;
        boolean looked = false;
        for (int y = Math.max(0, (int) part.top()); y < Math.min(raster.height(), part.bottom()); y++) {
            for (int x = Math.max(0, (int) part.left()); x < Math.min(raster.width(), part.right()); x++) {
                TileGrid.Cell cell = grid.cellAt(back.x(x + 0.5, y + 0.5), back.y(x + 0.5, y + 0.5));
                long key = Cells.key(cell.x() >> Chunk.BITS, cell.y() >> Chunk.BITS);
                if (!looked || key != chunkKey) {
                    chunk = cells.chunkAt(cell.x(), cell.y());
                    chunkKey = key;
                    looked = true;
                }
                Content content = chunk == null ? null : chunk.get(cell.x(), cell.y());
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
