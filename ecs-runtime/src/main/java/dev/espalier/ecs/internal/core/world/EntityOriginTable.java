package dev.espalier.ecs.internal.core.world;

import dev.espalier.ecs.internal.access.EntityOrigin;
import dev.espalier.ecs.internal.core.storage.PagedArray;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The origins of loaded entities by slot, and the loads that still have live entities. */
final class EntityOriginTable {
    private final PagedArray<EntityOrigin> bySlot = new PagedArray<>();
    private final Map<EntityOrigin.Load, int[]> counts = new LinkedHashMap<>();

    @Nullable
    EntityOrigin get(int slot) {
        return bySlot.get(slot);
    }

    void set(int slot, @Nullable EntityOrigin origin) {
        EntityOrigin before = bySlot.get(slot);
        if (before != null) {
            bySlot.clear(slot);
            counts.computeIfPresent(before.load(), (load, count) -> --count[0] == 0 ? null : count);
        }
        if (origin != null) {
            bySlot.set(slot, origin);
            counts.computeIfAbsent(origin.load(), load -> new int[1])[0]++;
        }
    }

    boolean isEmpty() {
        return counts.isEmpty();
    }

    List<EntityOrigin.Load> loads() {
        return List.copyOf(counts.keySet());
    }

    void clear() {
        bySlot.clearAll();
        counts.clear();
    }
}
