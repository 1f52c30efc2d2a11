package dev.espalier.ecs.internal.core.index;

import java.util.Collections;
import java.util.HashMap;
import java.util.Map;
import java.util.Set;

/** A set of slots for each key. A key that has none takes no memory. */
public final class SlotIndex<K> {
    private final Map<K, SparseSlotSet> sets = new HashMap<>();
    private final SparseSlotSet none = new SparseSlotSet();

    /** The key's slots, which the caller must not change. */
    public SparseSlotSet get(K key) {
        return sets.getOrDefault(key, none);
    }

    public Set<K> keys() {
        return Collections.unmodifiableSet(sets.keySet());
    }

    /** Adds a slot, and says whether the key is new. */
    public boolean add(K key, int slot) {
        int before = sets.size();
        sets.computeIfAbsent(key, first -> new SparseSlotSet()).add(slot);
        return sets.size() > before;
    }

    /** Removes a slot, and says whether that was the key's last slot. */
    public boolean remove(K key, int slot) {
        SparseSlotSet slots = get(key);
        slots.remove(slot);
        return slots.size() == 0 && sets.remove(key) != null;
    }

    public void clear() {
        sets.clear();
    }
}
