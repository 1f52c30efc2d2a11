package dev.espalier.editor.panels.tileset;

import dev.espalier.ecs.internal.level.tiles.TilesetPictures;
import dev.espalier.ecs.level.Tileset;
import dev.espalier.editor.panels.viewport.render.BoundingRect;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import javafx.geometry.Dimension2D;
import org.jspecify.annotations.Nullable;

/** Where each tile lies in the editor, in pixels: as on its sheet, and below that the tiles with images of their own. */
final class SheetLayout {
    static final int NONE = -1;

    private final Tileset tileset;
    private final @Nullable Dimension2D sheet;
    private final int columns;
    private final int rows;
    private final Map<Integer, BoundingRect> pictures = new LinkedHashMap<>();
    private BoundingRect bounds;

    /** The sheet's size is null if it is not known. */
    SheetLayout(Tileset tileset, @Nullable Dimension2D sheet) {
        this.tileset = tileset;
        this.sheet = sheet;
        columns = sheet == null ? 0 : Math.max(0, Math.min(tileset.columns, fittingColumns(tileset, sheet)));
        rows = sheet == null || columns == 0
                ? 0
                : TilesetPictures.fitting((int) sheet.getHeight(), tileset.tileHeight, tileset.margin, tileset.spacing);
        bounds = sheet == null ? BoundingRect.EMPTY : new BoundingRect(0, 0, sheet.getWidth(), sheet.getHeight());
        placePictures();
    }

    static int fittingColumns(Tileset tileset, Dimension2D sheet) {
        return TilesetPictures.fitting((int) sheet.getWidth(), tileset.tileWidth, tileset.margin, tileset.spacing);
    }

    private void placePictures() {
        double area = tileset.pictures.stream()
                .mapToDouble(it -> (double) it.sourceWidth() * it.sourceHeight())
                .sum();
        double width = Math.max(sheet == null ? 0 : sheet.getWidth(), 1.5 * Math.sqrt(area));
        double gap = Math.max(2, Math.rint(width / 100));
        double x = 0;
        double y = sheet == null ? 0 : sheet.getHeight() + gap;
        for (Tileset.Picture picture : tileset.pictures) {
            if (picture.sourceWidth() > 0 && picture.sourceHeight() > 0) {
                if (x > 0 && x + picture.sourceWidth() > width) {
                    x = 0;
                    y = bounds.bottom() + gap;
                }
                BoundingRect box = new BoundingRect(x, y, x + picture.sourceWidth(), y + picture.sourceHeight());
                pictures.putIfAbsent(picture.id(), box);
                bounds = bounds.union(box);
                x = box.right() + gap;
            }
        }
    }

    /** Whether it knows all the tiles, which it does not while the sheet is unread. */
    boolean isComplete() {
        return sheet != null || tileset.image.isEmpty();
    }

    /** The number of the sheet's columns that lie on its image. */
    int columns() {
        return columns;
    }

    int rows() {
        return rows;
    }

    BoundingRect bounds() {
        return bounds;
    }

    Set<Integer> pictures() {
        return pictures.keySet();
    }

    boolean has(int id) {
        return box(id) != null;
    }

    @Nullable
    BoundingRect box(int id) {
        BoundingRect own = pictures.get(id);
        return own != null || id < 0 || rows == 0 || id(id % tileset.columns, id / tileset.columns) == NONE
                ? own
                : cell(id % tileset.columns, id / tileset.columns);
    }

    BoundingRect cell(int column, int row) {
        double left = tileset.margin + (double) column * (tileset.tileWidth + tileset.spacing);
        double top = tileset.margin + (double) row * (tileset.tileHeight + tileset.spacing);
        return new BoundingRect(left, top, left + tileset.tileWidth, top + tileset.tileHeight);
    }

    /** The sheet's tile in a column and a row, or {@link #NONE}. */
    int id(int column, int row) {
        long id = (long) row * tileset.columns + column;
        return column < 0 || row < 0 || column >= columns || row >= rows || id > Integer.MAX_VALUE ? NONE : (int) id;
    }

    int columnAt(double x) {
        return (int) Math.floor((x - tileset.margin) / Math.max(1, tileset.tileWidth + tileset.spacing));
    }

    int rowAt(double y) {
        return (int) Math.floor((y - tileset.margin) / Math.max(1, tileset.tileHeight + tileset.spacing));
    }

    /** The tile at a point, or {@link #NONE}. The spacing after a tile counts as that tile. */
    int idAt(double x, double y) {
        List<Integer> found = idsIn(BoundingRect.at(x, y));
        return found.isEmpty() ? NONE : found.get(0);
    }

    /** The tiles that a box touches, row by row. */
    List<Integer> idsIn(BoundingRect box) {
        List<Integer> ids = new ArrayList<>();
        int lastColumn = Math.min(columns - 1, columnAt(box.right()));
        int lastRow = Math.min(rows - 1, rowAt(box.bottom()));
        for (int row = Math.max(0, rowAt(box.top())); row <= lastRow; row++) {
            for (int column = Math.max(0, columnAt(box.left())); column <= lastColumn; column++) {
                int id = id(column, row);
                if (id != NONE && !pictures.containsKey(id)) {
                    ids.add(id);
                }
            }
        }
        pictures.forEach((id, own) -> {
            if (own.touches(box)) {
                ids.add(id);
            }
        });
        return ids;
    }

    /** The next tile in a direction, or the same one at the edge. Separate images count as one row. */
    int neighbour(int id, int right, int down) {
        if (!pictures.containsKey(id)) {
            int next = rows == 0 ? NONE : id(id % tileset.columns + right, id / tileset.columns + down);
            return next == NONE ? id : next;
        }
        List<Integer> order = List.copyOf(pictures.keySet());
        return order.get(Math.max(0, Math.min(order.size() - 1, order.indexOf(id) + right + down)));
    }
}
