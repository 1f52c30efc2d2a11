package dev.espalier.inspector.internal.engines.common;

import java.lang.ref.WeakReference;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.WeakHashMap;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Collects, as an exception unwinds, the entity of each method that was processing one. It costs nothing until then. */
public final class ProcessedEntities {
    private static final int MAX_ENTITIES = 8;

    /** A game may catch the exception itself, and then nothing of it may stay reachable from here. */
    private static final Map<Throwable, List<Supplier<@Nullable Object>>> BY_EXCEPTION = new WeakHashMap<>();

    private ProcessedEntities() {}

    /** For a hook: an entity's object or id, and the exception. */
    public static synchronized boolean note(@Nullable Object entity, Object thrown) {
        List<Supplier<@Nullable Object>> noted =
                BY_EXCEPTION.computeIfAbsent((Throwable) thrown, first -> new ArrayList<>());
        if (noted.size() < MAX_ENTITIES) {
            WeakReference<@Nullable Object> held = new WeakReference<>(entity);
            noted.add(entity instanceof Integer ? () -> entity : held::get);
        }
        return false;
    }

    /** The slot of the innermost that is an entity of this engine, or -1. */
    static synchronized int slotOf(Throwable thrown, EngineAdapter adapter) {
        return BY_EXCEPTION.getOrDefault(thrown, List.of()).stream()
                .mapToInt(entity -> slotOfEntity(entity.get(), adapter))
                .filter(slot -> slot >= 0)
                .findFirst()
                .orElse(-1);
    }

    private static int slotOfEntity(@Nullable Object entity, EngineAdapter adapter) {
        if (entity instanceof Integer id) {
            return adapter.hasIds() ? id : -1;
        }
        return entity != null && adapter.entityClass().isInstance(entity) ? adapter.slotOf(entity) : -1;
    }

    /** The JVM throws one preallocated exception again and again in hot code. */
    static synchronized void forget() {
        BY_EXCEPTION.clear();
    }
}
