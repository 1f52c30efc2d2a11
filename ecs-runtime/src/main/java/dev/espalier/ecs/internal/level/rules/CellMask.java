package dev.espalier.ecs.internal.level.rules;

import dev.espalier.ecs.internal.level.cells.CellBox;
import dev.espalier.ecs.internal.level.cells.CellChunk;
import dev.espalier.ecs.internal.level.cells.Cells;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** A set of cells, as one bit each. */
public final class CellMask {
    private static final int LAST = CellChunk.SIDE - 1;

    /** The cells in one chunk. */
    static final class Block {
        private final int[] rows = new int[CellChunk.SIDE];
        private CellBox bounds = CellBox.EMPTY;

        CellBox bounds() {
            return bounds;
        }

        boolean contains(int x, int y) {
            return (rows[y & LAST] >>> (x & LAST) & 1) != 0;
        }
    }

    private final Map<Long, Block> blocks = new HashMap<>();

    public void add(CellBox cells) {
        CellBox box = cells.intersection(CellBox.ALL);
        for (int top = box.top() & ~LAST; top <= box.bottom(); top += CellChunk.SIDE) {
            for (int left = box.left() & ~LAST; left <= box.right(); left += CellChunk.SIDE) {
                CellBox part = box.intersection(new CellBox(left, top, left + LAST, top + LAST));
                Block block = blocks.computeIfAbsent(Cells.key(left, top), key -> new Block());
                block.bounds = block.bounds.union(part);
                int columns = (-1 >>> (LAST - part.right() + part.left())) << (part.left() - left);
                for (int y = part.top(); y <= part.bottom(); y++) {
                    block.rows[y - top] |= columns;
                }
            }
        }
    }

    /** Adds what is within a margin of the cells that hold something, after halving their positions if asked. */
    void add(Cells cells, boolean halved, int margin) {
        int bits = halved ? 1 : 0;
        for (CellChunk chunk : cells.chunksIn(CellBox.ALL)) {
            CellBox box = chunk.box();
            for (int y = box.top(); y <= box.bottom(); y++) {
                int start = box.left();
                for (int x = start; x <= box.right() + 1; x++) {
                    if (x > box.right() || chunk.get(x, y) == null) {
                        if (x > start) {
                            add(new CellBox(start >> bits, y >> bits, (x - 1) >> bits, y >> bits).grown(margin));
                        }
                        start = x + 1;
                    }
                }
            }
        }
    }

    /** Drops the cells of the chunks that a box does not reach into. */
    public void keepNear(CellBox box) {
        blocks.values().removeIf(block -> block.bounds.intersection(box).isEmpty());
    }

    /** The smallest box around the cells. */
    public CellBox bounds() {
        return blocks.values().stream().map(Block::bounds).reduce(CellBox.EMPTY, CellBox::union);
    }

    /** Row by row, from the top left. */
    List<Block> blocks() {
        List<Block> sorted = new ArrayList<>(blocks.values());
        sorted.sort(Comparator.comparingInt((Block it) -> it.bounds.top() >> CellChunk.BITS)
                .thenComparingInt(it -> it.bounds.left()));
        return sorted;
    }
}
