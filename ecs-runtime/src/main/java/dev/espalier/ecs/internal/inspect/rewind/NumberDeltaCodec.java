package dev.espalier.ecs.internal.inspect.rewind;

import dev.espalier.ecs.internal.archive.bytes.ByteReader;
import dev.espalier.ecs.internal.archive.bytes.ByteWriter;
import org.jspecify.annotations.Nullable;

/**
 * Packs the deltas of a numeric column, 32 at a time, in as few bits as the largest needs. Most numbers change as they
 * did a tick earlier, so a block may store only how its deltas differ from those. Null stands for all zeros.
 */
final class NumberDeltaCodec {
    private static final int BLOCK = Integer.SIZE;
    private static final int WIDTH = 0x3f;
    private static final int FROM_LAST = 0x40;
    private static final int SPARSE = 0x80;

    private NumberDeltaCodec() {}

    static void write(ByteWriter out, int size, int @Nullable [] steps, int @Nullable [] last) {
        int[] plain = new int[BLOCK];
        int[] bent = new int[BLOCK];
        int still = steps == null ? blocks(size) : 0;
        for (int from = 0; steps != null && from < size; from += BLOCK) {
            int count = Math.min(BLOCK, size - from);
            int plainCost = fold(steps, null, from, count, plain);
            if (plainCost == 0) {
                still++;
                continue;
            }
            still = rest(out, still);
            boolean fromLast = last != null && fold(steps, last, from, count, bent) < plainCost;
            block(out, fromLast ? bent : plain, count, fromLast ? FROM_LAST : 0);
        }
        rest(out, still);
    }

    private static int blocks(int size) {
        return (size + BLOCK - 1) / BLOCK;
    }

    private static int rest(ByteWriter out, int blocks) {
        if (blocks > 0) {
            out.u8(0);
            out.varint(blocks - 1);
        }
        return 0;
    }

    /** Turns a block's differences into small unsigned numbers, and gives the bits that they need. */
    private static int fold(int[] steps, int @Nullable [] last, int from, int count, int[] into) {
        int all = 0;
        int set = 0;
        for (int i = 0; i < count; i++) {
            int step = steps[from + i] - (last == null ? 0 : last[from + i]);
            into[i] = (step << 1) ^ (step >> 31);
            all |= into[i];
            set += step == 0 ? 0 : 1;
        }
        return Math.min(count * width(all), count + set * width(all));
    }

    private static int width(int bits) {
        return Integer.SIZE - Integer.numberOfLeadingZeros(bits);
    }

    private static void block(ByteWriter out, int[] folded, int count, int flags) {
        int all = 0;
        int mask = 0;
        for (int i = 0; i < count; i++) {
            all |= folded[i];
            mask |= (folded[i] == 0 ? 0 : 1) << i;
        }
        int width = width(all);
        boolean sparse = count + Integer.bitCount(mask) * width < count * width;
        out.u8(width | flags | (sparse ? SPARSE : 0));
        if (sparse) {
            out.bits(mask, count);
        }
        for (int i = 0; i < count; i++) {
            if (!sparse || folded[i] != 0) {
                out.bits(folded[i], width);
            }
        }
        out.align();
    }

    static int @Nullable [] read(ByteReader in, int size, int @Nullable [] last) {
        int[] steps = null;
        for (int block = 0; block < blocks(size); block++) {
            int head = in.u8();
            if (head == 0) {
                block += in.upTo(blocks(size) - block - 1, "a run of blocks");
                continue;
            }
            int width = head & WIDTH;
            in.require(width <= Integer.SIZE, "a block is wider than 32 bits");
            steps = steps == null ? new int[size] : steps;
            int from = block * BLOCK;
            int count = Math.min(BLOCK, size - from);
            int mask = (head & SPARSE) == 0 ? -1 : in.bits(count);
            int[] base = (head & FROM_LAST) == 0 ? null : last;
            for (int i = 0; i < count; i++) {
                int folded = (mask >>> i & 1) == 0 ? 0 : in.bits(width);
                steps[from + i] = ((folded >>> 1) ^ -(folded & 1)) + (base == null ? 0 : base[from + i]);
            }
            in.align();
        }
        return steps;
    }
}
