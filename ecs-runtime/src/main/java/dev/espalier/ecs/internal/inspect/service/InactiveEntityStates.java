package dev.espalier.ecs.internal.inspect.service;

import dev.espalier.ecs.internal.access.PoolAccess;
import dev.espalier.ecs.internal.access.WorldAccess;
import dev.espalier.reflect.internal.values.TypeNames;
import java.util.Comparator;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** Reports why systems skip an entity. Valid for one sync point. */
final class InactiveEntityStates {
    private static final Map<String, String> STATES = Map.of(
            TypeNames.ENTITY_DISABLED, "disabled",
            TypeNames.ENTITY_UNLOADED, "unloaded");

    // The order is reversed, so that unloaded takes precedence.
    private final Map<String, PoolAccess> marks = new TreeMap<>(Comparator.reverseOrder());

    InactiveEntityStates(WorldAccess world) {
        for (PoolAccess pool : world.pools()) {
            String state = STATES.get(pool.type().name());
            if (state != null) {
                marks.put(state, pool);
            }
        }
    }

    /** {@code disabled}, {@code unloaded}, or null. */
    @Nullable
    String of(long entity) {
        for (Map.Entry<String, PoolAccess> mark : marks.entrySet()) {
            if (mark.getValue().has(entity)) {
                return mark.getKey();
            }
        }
        return null;
    }
}
