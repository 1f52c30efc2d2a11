package dev.espalier.editor.scene.tiled.document;

import dev.espalier.ecs.internal.level.cells.CellBox;
import dev.espalier.ecs.internal.level.cells.Cells;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** The global tile ids of one layer, with their flip bits. An empty cell is 0. */
public final class GidGrid {
    private static final int BITS = 4;
    private static final int MASK = (1 << BITS) - 1;

    /** Receives the cells that are not empty. */
    interface Visitor {
        void visit(int x, int y, int gid);
    }

    @SuppressWarnings("ArrayRecordComponent") // Blocks are never compared.
    private record Block(int left, int top, int[] gids) {}

    private final Map<Long, Block> blocks = new HashMap<>();
    private CellBox bounds = CellBox.EMPTY;

    /** Fills an empty cell, and returns false if it was not empty. */
    public boolean fill(int x, int y, int gid) {
        Block block = blocks.computeIfAbsent(
                Cells.key(x >> BITS, y >> BITS), absent -> new Block(x & ~MASK, y & ~MASK, new int[1 << (2 * BITS)]));
        if (block.gids[index(x, y)] != 0) {
            return false;
        }
        block.gids[index(x, y)] = gid;
        bounds = bounds.contains(x, y) ? bounds : bounds.union(CellBox.at(x, y));
        return true;
    }

    private static int index(int x, int y) {
        return (y & MASK) << BITS | (x & MASK);
    }

    int get(int x, int y) {
        Block block = blocks.get(Cells.key(x >> BITS, y >> BITS));
        return block == null ? 0 : block.gids[index(x, y)];
    }

    public CellBox bounds() {
        return bounds;
    }

    /** The cells of a box, row by row. */
    int[] rows(CellBox box) {
        int[] gids = new int[(int) box.area()];
        int at = 0;
        for (int y = box.top(); y <= box.bottom(); y++) {
            for (int x = box.left(); x <= box.right(); x++) {
                gids[at++] = get(x, y);
            }
        }
        return gids;
    }

    void forEach(Visitor visitor) {
        for (Block block : blocks.values()) {
            for (int i = 0; i < block.gids.length; i++) {
                if (block.gids[i] != 0) {
                    visitor.visit(block.left + (i & MASK), block.top + (i >> BITS), block.gids[i]);
                }
            }
        }
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof GidGrid it
                && blocks.keySet().equals(it.blocks.keySet())
                && blocks.entrySet().stream()
                        .allMatch(each -> Arrays.equals(
                                each.getValue().gids, Objects.requireNonNull(it.blocks.get(each.getKey())).gids));
    }

    @Override
    public int hashCode() {
        return bounds.hashCode();
    }
}
