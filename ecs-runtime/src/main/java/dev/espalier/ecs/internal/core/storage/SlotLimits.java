package dev.espalier.ecs.internal.core.storage;

import dev.espalier.ecs.error.EcsException;

/** How many bits of a handle's index and generation a world may use, and how many slots it starts with. */
public record SlotLimits(int indexBits, int generationBits, int capacity) {
    private static final int MAX_INDEX_BITS = 30;

    public static final SlotLimits DEFAULT = new SlotLimits(MAX_INDEX_BITS, Integer.SIZE, 64);

    public SlotLimits {
        if (indexBits < 1 || indexBits > MAX_INDEX_BITS || generationBits < 1 || generationBits > Integer.SIZE) {
            throw new EcsException(
                    EcsException.Reason.BAD_VALUE,
                    "a handle has 1 to 30 index bits and 1 to 32 generation bits, not " + indexBits + " and "
                            + generationBits);
        }
        if (capacity < 0) {
            throw new EcsException(EcsException.Reason.BAD_VALUE, "a capacity cannot be " + capacity);
        }
    }

    public int maxSlots() {
        return 1 << indexBits;
    }

    /** The highest generation, as an unsigned number. */
    public int lastGeneration() {
        return -1 >>> (Integer.SIZE - generationBits);
    }
}
