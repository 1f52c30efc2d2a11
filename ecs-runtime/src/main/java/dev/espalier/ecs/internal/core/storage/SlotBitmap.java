package dev.espalier.ecs.internal.core.storage;

import java.util.Arrays;
import java.util.stream.IntStream;

/** A bitmap of slots: one word per 64 slots, and one summary word per page that says which words are not empty. */
public final class SlotBitmap {
    /** A page is the 4,096 slots under one summary word. */
    public static final int PAGE_SHIFT = 12;

    public static final int PAGE_SIZE = 1 << PAGE_SHIFT;
    public static final int PAGE_MASK = PAGE_SIZE - 1;

    private long[] words = {};
    private long[] summary = {};

    public boolean get(int slot) {
        int word = slot >>> 6;
        long[] all = words;
        return word < all.length && (all[word] & (1L << slot)) != 0;
    }

    public void set(int slot) {
        int word = slot >>> 6;
        if (word >= words.length) {
            grow(slot);
        }
        long before = words[word];
        words[word] = before | (1L << slot);
        if (before == 0) {
            summary[word >>> 6] |= 1L << word;
        }
    }

    /** Removes a slot that is in the set. */
    public void clear(int slot) {
        int word = slot >>> 6;
        long after = words[word] & ~(1L << slot);
        words[word] = after;
        if (after == 0) {
            summary[word >>> 6] &= ~(1L << word);
        }
    }

    /** Removes a slot, and says whether it was in the set. */
    boolean remove(int slot) {
        boolean held = get(slot);
        if (held) {
            clear(slot);
        }
        return held;
    }

    /** Adds some slots of one word. */
    public void setWord(int word, long slots) {
        if (word >= words.length) {
            grow(word << 6);
        }
        words[word] |= slots;
        summary[word >>> 6] |= 1L << word;
    }

    /** Removes some slots of one word, which are in the set. */
    public void clearWord(int word, long slots) {
        words[word] &= ~slots;
        if (words[word] == 0) {
            summary[word >>> 6] &= ~(1L << word);
        }
    }

    public void clearAll() {
        words = new long[0];
        summary = new long[0];
    }

    public long word(int index) {
        long[] all = words;
        return index < all.length ? all[index] : 0;
    }

    public long summary(int page) {
        long[] all = summary;
        return page < all.length ? all[page] : 0;
    }

    /** No slot of the set is on this page or a later one. */
    public int pageLimit() {
        return summary.length;
    }

    /** The lowest slot of the set at or after this one, or -1. */
    public int next(int from) {
        int word = from >>> 6;
        if (word >= words.length) {
            return -1;
        }
        long rest = words[word] & (-1L << from);
        if (rest != 0) {
            return (word << 6) + Long.numberOfTrailingZeros(rest);
        }
        int page = word >>> 6;
        long later = summary[page] & (-2L << word);
        while (later == 0) {
            if (++page == summary.length) {
                return -1;
            }
            later = summary[page];
        }
        word = (page << 6) + Long.numberOfTrailingZeros(later);
        return (word << 6) + Long.numberOfTrailingZeros(words[word]);
    }

    public IntStream stream() {
        return IntStream.iterate(next(0), slot -> slot >= 0, slot -> next(slot + 1));
    }

    public long bytes() {
        return (long) Long.BYTES * (words.length + summary.length);
    }

    private void grow(int slot) {
        int pages = Math.max((slot >>> PAGE_SHIFT) + 1, summary.length + summary.length / 2);
        words = Arrays.copyOf(words, pages << 6);
        summary = Arrays.copyOf(summary, pages);
    }
}
