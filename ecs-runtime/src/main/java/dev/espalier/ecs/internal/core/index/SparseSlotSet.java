package dev.espalier.ecs.internal.core.index;

import dev.espalier.ecs.internal.core.scan.SlotCondition;
import java.util.Arrays;
import java.util.function.Supplier;
import java.util.stream.IntStream;

/** A set of slots that stores only its non-zero words, so that a world can keep one for each of a million keys. */
public final class SparseSlotSet {
    private int[] keys = new int[1];
    private long[] words = new long[1];
    private int used;
    private int size;

    public int size() {
        return size;
    }

    public boolean has(int slot) {
        return (word(slot >>> 6) & (1L << slot)) != 0;
    }

    public void add(int slot) {
        int at = from(slot >>> 6);
        if (at == used || keys[at] != slot >>> 6) {
            if (used == keys.length) {
                keys = Arrays.copyOf(keys, used * 2);
                words = Arrays.copyOf(words, used * 2);
            }
            shift(at, at + 1);
            keys[at] = slot >>> 6;
            words[at] = 0;
        }
        size += (words[at] & (1L << slot)) == 0 ? 1 : 0;
        words[at] |= 1L << slot;
    }

    public void remove(int slot) {
        if (has(slot)) {
            int at = from(slot >>> 6);
            words[at] &= ~(1L << slot);
            size--;
            if (words[at] == 0) {
                shift(at + 1, at);
            }
        }
    }

    private void shift(int from, int to) {
        System.arraycopy(keys, from, keys, to, used - from);
        System.arraycopy(words, from, words, to, used - from);
        used += to - from;
    }

    /** The position of the first non-zero word at or after this one. */
    private int from(int word) {
        int at = Arrays.binarySearch(keys, 0, used, word);
        return at < 0 ? -at - 1 : at;
    }

    public long word(int index) {
        int at = from(index);
        return at < used && keys[at] == index ? words[at] : 0;
    }

    /** The non-zero words of a page. */
    public long summary(int page) {
        long busy = 0;
        for (int at = from(page << 6); at < used && keys[at] >>> 6 == page; at++) {
            busy |= 1L << keys[at];
        }
        return busy;
    }

    /** The lowest slot at or after this one, or -1. */
    public int next(int slot) {
        for (int at = from(slot >>> 6); at < used; at++) {
            long rest = keys[at] == slot >>> 6 ? words[at] & (-1L << slot) : words[at];
            if (rest != 0) {
                return (keys[at] << 6) + Long.numberOfTrailingZeros(rest);
            }
        }
        return -1;
    }

    public IntStream stream() {
        return IntStream.iterate(next(0), slot -> slot >= 0, slot -> next(slot + 1));
    }

    /** A view's test for membership of the set that {@code current} gives before each pass. */
    public static SlotCondition condition(Supplier<SparseSlotSet> current) {
        return new SlotCondition() {
            private SparseSlotSet slots = new SparseSlotSet();

            @Override
            public void prepare() {
                slots = current.get();
            }

            @Override
            public long word(int index) {
                return slots.word(index);
            }

            @Override
            public long summary(int page) {
                return slots.summary(page);
            }
        };
    }
}
