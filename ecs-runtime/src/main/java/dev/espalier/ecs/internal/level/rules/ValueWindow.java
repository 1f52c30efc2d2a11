package dev.espalier.ecs.internal.level.rules;

import dev.espalier.ecs.internal.level.cells.CellBox;
import dev.espalier.ecs.internal.level.cells.CellChunk;
import dev.espalier.ecs.internal.level.cells.CellContent;
import dev.espalier.ecs.internal.level.cells.Cells;

/** The values of a box of cells, copied into an array so that the many looks at each one are cheap. */
final class ValueWindow {
    /** Stands for an empty cell beyond the map's edge. */
    static final int OUTSIDE = Integer.MIN_VALUE;

    final int[] values;
    final int width;

    private final int left;
    private final int top;

    /** An empty cell that is not in {@code map} reads as {@link #OUTSIDE}. */
    ValueWindow(Cells cells, CellBox box, CellBox map) {
        left = box.left();
        top = box.top();
        width = box.right() - left + 1;
        values = new int[(int) box.area()];
        if (!map.contains(box)) {
            for (int at = 0; at < values.length; at++) {
                values[at] = map.contains(left + at % width, top + at / width) ? 0 : OUTSIDE;
            }
        }
        for (CellChunk chunk : cells.chunksIn(box)) {
            CellBox part = chunk.box().intersection(box);
            for (int y = part.top(); y <= part.bottom(); y++) {
                for (int x = part.left(); x <= part.right(); x++) {
                    CellContent content = chunk.get(x, y);
                    if (content != null) {
                        values[index(x, y)] = content.top().id();
                    }
                }
            }
        }
    }

    /** A box with a margin, which unlike {@link CellBox#grown} may reach past the last cell that there can be. */
    static CellBox around(CellBox box, int margin) {
        return new CellBox(box.left() - margin, box.top() - margin, box.right() + margin, box.bottom() + margin);
    }

    int index(int x, int y) {
        return (y - top) * width + x - left;
    }

    int get(int x, int y) {
        return values[index(x, y)];
    }
}
