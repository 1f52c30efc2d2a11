package dev.espalier.ecs.internal.core.storage;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Assigns words of 64 slots to groups, and tracks the free slots of each group. */
final class SlotGroups {
    private static final class Group {
        final BitSet free = new BitSet();
        int lowest;
    }

    private final Map<Object, Group> groups = new LinkedHashMap<>();
    private final List<@Nullable Group> byWord = new ArrayList<>();
    private int freeCount;

    boolean isEmpty() {
        return freeCount == 0;
    }

    /** Gives the word of this slot to a group. */
    void claim(int slot, Object group) {
        while (byWord.size() <= slot >>> 6) {
            byWord.add(null);
        }
        byWord.set(slot >>> 6, groups.computeIfAbsent(group, first -> new Group()));
    }

    /** Takes a freed slot if its word belongs to a group, and says whether it did. */
    boolean give(int slot) {
        Group owner = slot >>> 6 < byWord.size() ? byWord.get(slot >>> 6) : null;
        if (owner == null) {
            return false;
        }
        owner.free.set(slot);
        owner.lowest = Math.min(owner.lowest, slot);
        freeCount++;
        return true;
    }

    /** The group's lowest free slot, or -1. */
    int take(Object group) {
        Group owner = groups.get(group);
        int slot = owner == null ? -1 : owner.free.nextSetBit(owner.lowest);
        if (owner != null && slot >= 0) {
            owner.free.clear(slot);
            owner.lowest = slot;
            freeCount--;
        }
        return slot;
    }

    /** A free slot of any group, of which there must be one. */
    int takeAny() {
        return take(groups.entrySet().stream()
                .filter(group -> !group.getValue().free.isEmpty())
                .findFirst()
                .orElseThrow()
                .getKey());
    }

    int[] free() {
        return groups.values().stream()
                .flatMapToInt(group -> group.free.stream())
                .toArray();
    }
}
