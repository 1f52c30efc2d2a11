package dev.espalier.ecs.tracking;

import dev.espalier.ecs.internal.core.storage.SlotBitmap;
import java.util.Arrays;

/** The stamp of each slot's latest change. Each word records its newest and oldest, so most need no per-slot check. */
final class ChangeStamps {
    private static final class Page {
        final long[] bySlot = new long[SlotBitmap.PAGE_SIZE];
        final long[] newestInWord = new long[Long.SIZE];
        // Every slot of the word counts as at least this new, which makes marking a full word one store.
        final long[] floorOfWord = new long[Long.SIZE];
        long newest;
    }

    private Page[] pages = {};

    void mark(int slot, long stamp) {
        Page page = page(slot >>> SlotBitmap.PAGE_SHIFT);
        page.bySlot[slot & SlotBitmap.PAGE_MASK] = stamp;
        page.newestInWord[(slot >>> 6) & 63] = stamp;
        page.newest = stamp;
    }

    /** Marks those of a run that are present, as an optional type may not be. Full words go at once. */
    void mark(SlotBitmap present, int base, char[] offsets, int length, boolean counting, long stamp) {
        int words = 0;
        while (counting && words < length >>> 6 && present.word((base >>> 6) + words) == -1) {
            words++;
        }
        if (words > 0) {
            Page page = page(base >>> SlotBitmap.PAGE_SHIFT);
            Arrays.fill(page.floorOfWord, 0, words, stamp);
            Arrays.fill(page.newestInWord, 0, words, stamp);
            page.newest = stamp;
        }
        for (int i = words << 6; i < length; i++) {
            if (present.get(base + offsets[i])) {
                mark(base + offsets[i], stamp);
            }
        }
    }

    void forget(int slot) {
        int index = slot >>> SlotBitmap.PAGE_SHIFT;
        if (index < pages.length && pages[index] != null) {
            Page page = pages[index];
            int word = (slot >>> 6) & 63;
            long floor = page.floorOfWord[word];
            for (int offset = word << 6; floor != 0 && offset < (word + 1) << 6; offset++) {
                page.bySlot[offset] = Math.max(page.bySlot[offset], floor);
            }
            page.floorOfWord[word] = 0;
            page.bySlot[slot & SlotBitmap.PAGE_MASK] = 0;
        }
    }

    boolean anyAfter(int page, long baseline) {
        return page < pages.length && pages[page] != null && pages[page].newest > baseline;
    }

    /** The slots of a word that were marked after the baseline. */
    long after(int word, long baseline) {
        if (!anyAfter(word >>> 6, baseline)) {
            return 0;
        }
        Page page = pages[word >>> 6];
        int within = word & 63;
        if (page.floorOfWord[within] > baseline) {
            return -1;
        }
        long found = 0;
        for (int bit = page.newestInWord[within] > baseline ? 0 : Long.SIZE; bit < Long.SIZE; bit++) {
            found |= ((baseline - page.bySlot[(within << 6) + bit]) >>> 63) << bit;
        }
        return found;
    }

    private Page page(int index) {
        if (index >= pages.length) {
            pages = Arrays.copyOf(pages, Math.max(index + 1, pages.length * 2));
        }
        if (pages[index] == null) {
            pages[index] = new Page();
        }
        return pages[index];
    }
}
