package dev.espalier.editor.panels.tiles;

import dev.espalier.ecs.internal.level.cells.CellBox;
import dev.espalier.ecs.internal.level.cells.CellChunk;
import dev.espalier.ecs.internal.level.cells.CellContent;
import dev.espalier.ecs.internal.level.cells.Cells;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** What a stroke has written into the editor's copy of some cells, and can take back. Its cost is that of the writes. */
final class CellCacheChange {
    final LayerCellCache cache;

    /** The chunks that have been written to, as they were. */
    private final Cells before = new Cells();

    private final Map<Long, CellBox> saved = new HashMap<>();
    private CellBox unshown = CellBox.EMPTY;

    /** The cache fetches nothing until {@link #end}. */
    CellCacheChange(LayerCellCache cache) {
        this.cache = cache;
        cache.beginStroke();
    }

    void set(int x, int y, @Nullable CellContent content) {
        if (Objects.equals(cache.cells.get(x, y), content)) {
            return;
        }
        CellBox cell = CellBox.at(x, y);
        long chunk = Cells.key(x >> CellChunk.BITS, y >> CellChunk.BITS);
        if (!saved.containsKey(chunk)) {
            before.takeChunk(cache.cells, x, y);
        }
        saved.merge(chunk, cell, CellBox::union);
        cache.cells.set(x, y, content);
        unshown = unshown.union(cell);
    }

    void rewind() {
        for (CellBox written : saved.values()) {
            cache.cells.takeChunk(before, written.left(), written.top());
            unshown = unshown.union(written);
        }
        saved.clear();
    }

    void show() {
        cache.changed(unshown);
        unshown = CellBox.EMPTY;
    }

    void end() {
        cache.endStroke();
    }
}
