package dev.espalier.ecs.internal.archive.model;

import dev.espalier.reflect.internal.values.HandleBits;
import java.util.Arrays;

/**
 * Finds the row of a handle without boxing. Its memory is proportional to the number of rows, however high their slots.
 */
public final class HandleIndex {
    private static final int DENSE = 8;

    private static final long LOW = 0xffffffffL;

    private final long[] handles;

    /** By slot, the handle with its link in place of the slot, so that a look-up misses the cache only once. */
    private final long[] dense;

    private final long[] slotsAndRows;

    public HandleIndex(long[] handles) {
        this.handles = handles;
        int slots = 0;
        int moved = 0;
        for (int row = 0; row < handles.length; row++) {
            slots = Math.max(slots, HandleBits.index(handles[row]));
            moved |= HandleBits.index(handles[row]) ^ row;
        }
        boolean sparse = slots / DENSE > handles.length;
        // Where each row is its slot, as in a world that has only grown, the handles are their own index.
        dense = new long[sparse || moved == 0 ? 0 : slots + 1];
        slotsAndRows = new long[sparse ? handles.length : 0];
        for (int row = 0; moved != 0 && row < handles.length; row++) {
            if (sparse) {
                slotsAndRows[row] = ((long) HandleBits.index(handles[row]) << Integer.SIZE) | row;
            } else {
                dense[HandleBits.index(handles[row])] = (handles[row] & ~LOW) | (row + 1);
            }
        }
        Arrays.sort(slotsAndRows);
    }

    /** A copy of the handles in the order of their slots. */
    public static long[] bySlot(long[] handles) {
        long[] sorted = new long[handles.length];
        Arrays.setAll(sorted, i -> Long.rotateLeft(handles[i], Integer.SIZE));
        Arrays.sort(sorted);
        Arrays.setAll(sorted, i -> Long.rotateLeft(sorted[i], Integer.SIZE));
        return sorted;
    }

    /** The handle's row plus one, or 0 if it has none. */
    public int link(long handle) {
        int slot = HandleBits.index(handle);
        if (dense.length > 0) {
            long found = slot >= 0 && slot < dense.length ? dense[slot] : 0;
            return HandleBits.generation(found) == HandleBits.generation(handle) ? (int) found : 0;
        }
        int row = rowAt(slot);
        return row >= 0 && row < handles.length && handles[row] == handle ? row + 1 : 0;
    }

    /** The {@link #link} of each handle. */
    public int[] links(long[] wanted) {
        int[] links = new int[wanted.length];
        for (int i = 0; i < links.length; i++) {
            links[i] = link(wanted[i]);
        }
        return links;
    }

    /** Returns the row of each slot; every slot must have one. The result may be the same array. */
    public int[] rowsAt(int[] slots) {
        if (dense.length == 0 && slotsAndRows.length == 0) {
            return slots;
        }
        int[] rows = new int[slots.length];
        for (int i = 0; i < rows.length; i++) {
            rows[i] = dense.length > 0 ? (int) dense[slots[i]] - 1 : rowAt(slots[i]);
        }
        return rows;
    }

    /** Without {@link #dense}, the only row that can be this slot's. */
    private int rowAt(int slot) {
        if (slotsAndRows.length == 0) {
            return slot;
        }
        int found = Arrays.binarySearch(slotsAndRows, (long) slot << Integer.SIZE);
        int at = found >= 0 ? found : -found - 1;
        return at < slotsAndRows.length ? (int) slotsAndRows[at] : -1;
    }
}
