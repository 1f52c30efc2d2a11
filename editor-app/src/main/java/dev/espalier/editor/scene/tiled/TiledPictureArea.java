package dev.espalier.editor.scene.tiled;

import dev.espalier.ecs.draw.Area;
import dev.espalier.ecs.internal.level.cells.CellBox;
import dev.espalier.editor.scene.importing.ImportNode;

/** Works out what Tiled's own picture of a map shows: its cells, and room for the offset of every layer. */
final class TiledPictureArea {
    /** An infinite map grows by this many cells at a time. */
    private static final int CHUNK = 16;

    private CellBox painted = CellBox.EMPTY;
    private Area margins = new Area(0, 0, 0, 0);

    void addCells(CellBox cells) {
        painted = painted.union(cells);
    }

    void addOffset(double x, double y) {
        margins = new Area(
                Math.min(margins.left(), Math.floor(x)),
                Math.min(margins.top(), Math.floor(y)),
                Math.max(margins.right(), Math.ceil(x)),
                Math.max(margins.bottom(), Math.ceil(y)));
    }

    Area of(ImportNode map, TiledProjection projection) {
        Area cells = projection.areaOf(0, 0, map.count("width", 0), map.count("height", 0));
        if (map.get("infinite").flag(false) && !painted.isEmpty()) {
            int left = painted.left() & -CHUNK;
            int top = painted.top() & -CHUNK;
            cells = projection.areaOf(
                    left, top, (painted.right() & -CHUNK) + CHUNK - left, (painted.bottom() & -CHUNK) + CHUNK - top);
        }
        return new Area(
                cells.left() + margins.left(),
                cells.top() + margins.top(),
                cells.right() + margins.right(),
                cells.bottom() + margins.bottom());
    }
}
