package dev.espalier.ecs.internal.core.storage;

import java.util.Arrays;

/**
 * The order of a sorted pool. A slot keeps its position when its component is removed, so a removal costs nothing and
 * undo finds the position again; readers skip the slots that are absent.
 */
public final class VisitOrder {
    private final SlotBitmap listed = new SlotBitmap();
    private int[] slots;
    private int size;

    public VisitOrder(int[] sorted) {
        slots = sorted;
        size = sorted.length;
        for (int slot : sorted) {
            listed.set(slot);
        }
    }

    public int size() {
        return size;
    }

    public int slot(int position) {
        return slots[position];
    }

    void admit(int slot) {
        if (!listed.get(slot)) {
            listed.set(slot);
            slots = size < slots.length ? slots : Arrays.copyOf(slots, size * 2 + 8);
            slots[size++] = slot;
        }
    }
}
