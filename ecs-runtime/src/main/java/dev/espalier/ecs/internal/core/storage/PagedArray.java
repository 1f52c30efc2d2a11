package dev.espalier.ecs.internal.core.storage;

import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** An array of objects by slot, whose pages are allocated on first write. */
public final class PagedArray<T> {
    // Absent pages all point here, so that a read needs no second null check.
    static final @Nullable Object[] EMPTY = new Object[SlotBitmap.PAGE_SIZE];

    private @Nullable Object[][] pages = {};
    private int allocated;

    @SuppressWarnings("unchecked") // Only set puts anything in.
    public @Nullable T get(int slot) {
        int page = slot >>> SlotBitmap.PAGE_SHIFT;
        @Nullable Object[][] all = pages;
        return page < all.length ? (T) all[page][slot & SlotBitmap.PAGE_MASK] : null;
    }

    public void set(int slot, T value) {
        int page = slot >>> SlotBitmap.PAGE_SHIFT;
        if (page >= pages.length || pages[page] == EMPTY) {
            allocate(page);
        }
        pages[page][slot & SlotBitmap.PAGE_MASK] = value;
    }

    /** Empties a slot that holds something. */
    public void clear(int slot) {
        pages[slot >>> SlotBitmap.PAGE_SHIFT][slot & SlotBitmap.PAGE_MASK] = null;
    }

    public void clearAll() {
        pages = new Object[0][];
        allocated = 0;
    }

    /** One page, for reading. */
    public @Nullable Object[] page(int page) {
        return page < pages.length ? pages[page] : EMPTY;
    }

    /** The pages' size, with compressed references. */
    public long bytes() {
        return (long) allocated * SlotBitmap.PAGE_SIZE * Integer.BYTES;
    }

    private void allocate(int page) {
        if (page >= pages.length) {
            int before = pages.length;
            pages = Arrays.copyOf(pages, Math.max(page + 1, before * 2));
            Arrays.fill(pages, before, pages.length, EMPTY);
        }
        pages[page] = new Object[SlotBitmap.PAGE_SIZE];
        allocated++;
    }

    /** Puts values in consecutive slots. */
    void setRun(int first, Object[] values) {
        for (int done = 0, count; done < values.length; done += count) {
            int page = (first + done) >>> SlotBitmap.PAGE_SHIFT;
            int offset = (first + done) & SlotBitmap.PAGE_MASK;
            if (page(page) == EMPTY) {
                allocate(page);
            }
            count = Math.min(values.length - done, SlotBitmap.PAGE_SIZE - offset);
            System.arraycopy(values, done, pages[page], offset, count);
        }
    }
}
