package dev.espalier.ecs.internal.inspect.query;

import dev.espalier.reflect.internal.io.HeapBudget;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.stream.LongStream;

/** Selects one page of entities ordered by a long key, in a few passes and without sorting the rest. */
final class RadixPageSelector {
    private static final int CHUNK = 4096;
    private static final int BYTES_A_ROW = 48;
    private static final int DIGIT_BITS = 13;
    private static final int DIGITS = 1 << DIGIT_BITS;

    private record Keyed(long key, long entity) {}

    /** A position in the order: a key, and how many entries with the same key come before it. */
    private record Place(long key, int ties) {}

    // Each entry is a key followed by its entity.
    private final List<long[]> chunks = new ArrayList<>();
    private long[] open = {};
    private final long needed;
    private int size;
    private int run;
    private long greatestOfRun = Long.MIN_VALUE;
    private boolean bounded;
    private long bound;

    /** No page will reach past the first {@code needed} entries. */
    RadixPageSelector(long needed) {
        this.needed = needed;
    }

    /** Returns false for a key that cannot be on a page, because enough smaller keys have been added. */
    boolean wants(long key) {
        return !bounded || key < bound;
    }

    /** Takes a key that it {@link #wants}. */
    void add(long key, long entity) {
        greatestOfRun = Math.max(greatestOfRun, key);
        if (++run == needed) {
            bounded = true;
            bound = greatestOfRun;
            greatestOfRun = Long.MIN_VALUE;
            run = 0;
        }
        int at = size++ % CHUNK;
        if (at == 0) {
            HeapBudget.charge(2L * CHUNK * Long.BYTES);
            open = new long[2 * CHUNK];
            chunks.add(open);
        }
        open[2 * at] = key;
        open[2 * at + 1] = entity;
    }

    /** The number of keys that were offered, unless that is more than is needed. */
    int size() {
        return size;
    }

    /** Returns a page, smallest key first. Ties stay in the order that they were added in. */
    LongStream page(int offset, int limit) {
        int end = (int) Math.min((long) offset + limit, size);
        if (offset >= end) {
            return LongStream.empty();
        }
        HeapBudget.charge((long) BYTES_A_ROW * (end - offset));
        Place first = placeOf(offset);
        Place last = placeOf(end - 1);
        List<Keyed> page = new ArrayList<>();
        int firstTies = 0;
        int lastTies = 0;
        for (int chunk = 0; chunk < chunks.size(); chunk++) {
            long[] cells = chunks.get(chunk);
            for (int at = 0, filled = filled(chunk); at < filled; at += 2) {
                long key = cells[at];
                boolean reached = key == first.key ? firstTies++ >= first.ties : key > first.key;
                boolean passed = key == last.key ? lastTies++ > last.ties : key > last.key;
                if (reached && !passed) {
                    page.add(new Keyed(key, cells[at + 1]));
                }
            }
        }
        page.sort(Comparator.comparingLong(Keyed::key));
        return page.stream().mapToLong(Keyed::entity);
    }

    private int filled(int chunk) {
        return 2 * Math.min(CHUNK, size - chunk * CHUNK);
    }

    /** A radix selection, from the highest digit down. Flipping the sign bit makes the digits' order the keys'. */
    private Place placeOf(int rank) {
        long prefix = 0;
        int left = rank;
        for (int shift = Long.SIZE / DIGIT_BITS * DIGIT_BITS; shift >= 0; shift -= DIGIT_BITS) {
            int[] counts = new int[DIGITS];
            for (int chunk = 0; chunk < chunks.size(); chunk++) {
                count(chunks.get(chunk), filled(chunk), shift, prefix, counts);
            }
            int digit = 0;
            while (left >= counts[digit]) {
                left -= counts[digit++];
            }
            prefix = prefix << DIGIT_BITS | digit;
        }
        return new Place(prefix ^ Long.MIN_VALUE, left);
    }

    private static void count(long[] cells, int filled, int shift, long prefix, int[] counts) {
        for (int at = 0; at < filled; at += 2) {
            long head = (cells[at] ^ Long.MIN_VALUE) >>> shift;
            if (head >>> DIGIT_BITS == prefix) {
                counts[(int) head & (DIGITS - 1)]++;
            }
        }
    }
}
