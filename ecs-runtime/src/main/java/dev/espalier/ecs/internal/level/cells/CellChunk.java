package dev.espalier.ecs.internal.level.cells;

import org.jspecify.annotations.Nullable;

/** A square of cells. One that two owners share never changes: a write goes to a copy. */
public final class CellChunk {
    public static final int BITS = 5;
    public static final int SIDE = 1 << BITS;
    static final int MASK = SIDE - 1;

    final int left;
    final int top;

    /** A row is made when first written, so that scattered cells stay cheap. */
    final @Nullable CellContent[] @Nullable [] rows = new CellContent[SIDE][];

    long hash;
    int size;
    boolean shared;

    CellChunk(int x, int y) {
        this.left = x & ~MASK;
        this.top = y & ~MASK;
    }

    public CellBox box() {
        return new CellBox(left, top, left + MASK, top + MASK);
    }

    /** A hash that depends only on the content, and is the same in every process. */
    public long hash() {
        return hash;
    }

    /** Takes a cell of the whole plane, which must lie in this chunk. */
    public @Nullable CellContent get(int x, int y) {
        @Nullable CellContent[] row = rows[y & MASK];
        return row == null ? null : row[x & MASK];
    }

    void set(int x, int y, @Nullable CellContent content) {
        @Nullable CellContent[] row = rows[y & MASK];
        if (row == null) {
            row = new CellContent[SIDE];
            rows[y & MASK] = row;
        }
        CellContent old = row[x & MASK];
        row[x & MASK] = content;
        hash ^= hash(x, y, old) ^ hash(x, y, content);
        size += (content == null ? 0 : 1) - (old == null ? 0 : 1);
    }

    private static long hash(int x, int y, @Nullable CellContent content) {
        if (content == null) {
            return 0;
        }
        long mixed = content.hash + Cells.key(x, y);
        mixed = (mixed ^ (mixed >>> 30)) * 0xbf58476d1ce4e5b9L;
        mixed = (mixed ^ (mixed >>> 27)) * 0x94d049bb133111ebL;
        return mixed ^ (mixed >>> 31);
    }

    CellChunk copy() {
        CellChunk copy = new CellChunk(left, top);
        for (int y = 0; y < SIDE; y++) {
            @Nullable CellContent[] row = rows[y];
            copy.rows[y] = row == null ? null : row.clone();
        }
        copy.hash = hash;
        copy.size = size;
        return copy;
    }
}
