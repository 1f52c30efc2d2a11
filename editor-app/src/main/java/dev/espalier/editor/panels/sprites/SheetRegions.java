package dev.espalier.editor.panels.sprites;

import dev.espalier.ecs.internal.level.tiles.TilesetPictures;
import dev.espalier.editor.panels.viewport.render.BoundingRect;
import java.util.AbstractList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import javafx.scene.image.Image;
import javafx.scene.image.PixelReader;

/** Finds the pictures on a sheet: the cells of a grid, or without one, the patches that transparency sets apart. */
final class SheetRegions {
    /** How a sheet is cut, in pixels. */
    record Grid(int width, int height, int margin, int spacing) {}

    /** Parts of one picture, such as a flame and its sparks, may lie this many pixels apart. */
    private static final int GAP = 1;

    private SheetRegions() {}

    /** The whole cells that a box touches, row by row. They are made as they are asked for, since there may be millions. */
    static List<BoundingRect> cells(Grid grid, BoundingRect box, Image sheet) {
        int columns = TilesetPictures.fitting((int) sheet.getWidth(), grid.width, grid.margin, grid.spacing);
        int rows = TilesetPictures.fitting((int) sheet.getHeight(), grid.height, grid.margin, grid.spacing);
        double across = (double) grid.width + grid.spacing;
        double down = (double) grid.height + grid.spacing;
        int left = (int) Math.max(0, (box.left() - grid.margin) / across);
        int top = (int) Math.max(0, (box.top() - grid.margin) / down);
        int wide = (int) Math.max(0, Math.min(columns, Math.floor((box.right() - grid.margin) / across) + 1) - left);
        int high = (int) Math.max(0, Math.min(rows, Math.floor((box.bottom() - grid.margin) / down) + 1) - top);
        return new AbstractList<>() {
            @Override
            public BoundingRect get(int index) {
                int row = top + index / wide;
                double x = grid.margin + (left + index % wide) * across;
                double y = grid.margin + row * down;
                return new BoundingRect(x, y, x + grid.width, y + grid.height);
            }

            @Override
            public int size() {
                return wide * high;
            }
        };
    }

    /** The box around the visible pixels that are joined to this one; empty on a transparent pixel. */
    static BoundingRect patchAt(Image sheet, int x, int y) {
        int width = (int) sheet.getWidth();
        int height = (int) sheet.getHeight();
        PixelReader pixels = sheet.getPixelReader();
        if (x < 0 || y < 0 || x >= width || y >= height || pixels.getArgb(x, y) >>> 24 == 0) {
            return BoundingRect.EMPTY;
        }
        BitSet seen = new BitSet();
        int[] waiting = {y * width + x};
        int count = 1;
        int left = x;
        int top = y;
        int right = x;
        int bottom = y;
        while (count > 0) {
            int at = waiting[--count];
            left = Math.min(left, at % width);
            top = Math.min(top, at / width);
            right = Math.max(right, at % width);
            bottom = Math.max(bottom, at / width);
            for (int v = Math.max(0, at / width - 1 - GAP); v <= Math.min(height - 1, at / width + 1 + GAP); v++) {
                for (int u = Math.max(0, at % width - 1 - GAP); u <= Math.min(width - 1, at % width + 1 + GAP); u++) {
                    if (!seen.get(v * width + u)) {
                        seen.set(v * width + u);
                        if (pixels.getArgb(u, v) >>> 24 != 0) {
                            waiting = count < waiting.length ? waiting : Arrays.copyOf(waiting, 2 * count);
                            waiting[count++] = v * width + u;
                        }
                    }
                }
            }
        }
        return new BoundingRect(left, top, right + 1.0, bottom + 1.0);
    }
}
