package dev.espalier.ecs.internal.local;

import dev.espalier.ecs.internal.access.Origin;
import dev.espalier.ecs.internal.storage.Pages;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The origins of loaded entities by slot, and the loads that still have live entities. */
final class Origins {
    private final Pages<Origin> bySlot = new Pages<>();
    private final Map<Origin.Load, int[]> counts = new LinkedHashMap<>();

    @Nullable
    Origin get(int slot) {
        return bySlot.get(slot);
    }

    void set(int slot, @Nullable Origin origin) {
        Origin before = bySlot.get(slot);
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

    List<Origin.Load> loads() {
        return List.copyOf(counts.keySet());
    }

    void clear() {
        bySlot.clearAll();
        counts.clear();
    }
}
