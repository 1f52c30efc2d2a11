package dev.espalier.ecs.internal.archive.model;

import dev.espalier.reflect.internal.tree.Handles;
import java.util.Arrays;

/** Finds the row of a handle without boxing, in memory that follows the number of rows however high their slots. */
public final class HandleIndex {
    private static final int DENSE = 8;

    private final long[] handles;
    private final int[] linkBySlot;
    private final long[] slotsAndRows;

    public HandleIndex(long[] handles) {
        this.handles = handles;
        int slots = 0;
        for (long handle : handles) {
            slots = Math.max(slots, Handles.index(handle));
        }
        boolean dense = slots / DENSE <= handles.length;
        linkBySlot = new int[dense ? slots + 1 : 0];
        slotsAndRows = new long[dense ? 0 : handles.length];
        for (int row = 0; row < handles.length; row++) {
            if (dense) {
                linkBySlot[Handles.index(handles[row])] = row + 1;
            } else {
                slotsAndRows[row] = ((long) Handles.index(handles[row]) << Integer.SIZE) | row;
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
        int slot = Handles.index(handle);
        int link = 0;
        if (slot >= 0 && slot < linkBySlot.length) {
            link = linkBySlot[slot];
        } else if (slotsAndRows.length > 0) {
            int found = Arrays.binarySearch(slotsAndRows, (long) slot << Integer.SIZE);
            int at = found >= 0 ? found : -found - 1;
            link = at < slotsAndRows.length ? (int) slotsAndRows[at] + 1 : 0;
        }
        return link != 0 && handles[link - 1] == handle ? link : 0;
    }
}
