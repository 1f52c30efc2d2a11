package dev.espalier.ecs.internal.inspect.query;

import dev.espalier.ecs.internal.access.EntityAccess;

/** The 64 slots that a scan is at. A set of slots is a long with one bit for each. */
final class SlotBlock {
    private static final int SIZE = Long.SIZE;

    private final EntityAccess entities;
    private int word;

    SlotBlock(EntityAccess entities) {
        this.entities = entities;
    }

    /** Goes to the block that holds a slot. */
    void moveTo(int slot) {
        word = slot / SIZE;
    }

    int word() {
        return word;
    }

    /** The first slot of the next block. */
    int end() {
        return (word + 1) * SIZE;
    }

    int firstSlotOf(long some) {
        return word * SIZE + Long.numberOfTrailingZeros(some);
    }

    /** The entity in the lowest of some live slots. */
    long firstOf(long some) {
        return entities.next(firstSlotOf(some));
    }
}
