package dev.espalier.ecs.internal.level.cells;

import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Makes {@link Cells} from many cells at once. It is quickest row by row, and for contents that are used again. */
public final class CellFiller {
    private static final int RECENT = 64;

    private final Map<Long, CellChunk> chunks = new HashMap<>();
    private final @Nullable CellChunk[] recent = new CellChunk[RECENT];
    private long reach;

    /** Fills a cell, and says whether it was empty. The content is kept as it is, so pass one object for equal ones. */
    public boolean fill(int x, int y, CellContent content) {
        int slot = (x >> CellChunk.BITS) & (RECENT - 1);
        CellChunk chunk = recent[slot];
        if (chunk == null || chunk.left != (x & ~CellChunk.MASK) || chunk.top != (y & ~CellChunk.MASK)) {
            chunk = chunks.computeIfAbsent(Cells.chunkKey(x, y), first -> new CellChunk(x, y));
            recent[slot] = chunk;
        }
        Cells.checkPlace(x, y);
        int size = chunk.size;
        chunk.set(x, y, content);
        reach = Math.max(reach, content.reach);
        return chunk.size > size;
    }

    /** Ends the filling. */
    public Cells finish() {
        return new Cells(chunks, reach);
    }
}
