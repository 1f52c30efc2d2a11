package dev.espalier.ecs.internal.inspect.rewind;

import dev.espalier.ecs.internal.access.ComponentCarrier;
import dev.espalier.ecs.internal.access.PoolAccess;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** An index of the components of unloaded entities. It is rebuilt only when an entity is loaded or unloaded. */
final class UnloadedComponentIndex {
    private final Map<Class<?>, IdentityHashMap<Object, Entry>> byClass = new HashMap<>();
    private final IdentityHashMap<Object, Entry> none = new IdentityHashMap<>(0);
    private Object[] marks = {};

    /** One component, with the entity and the mark that hold it. */
    record Entry(long entity, ComponentCarrier mark, PoolAccess pool) {}

    /** @param pool the pool of the marks, if any entity has one */
    void update(@Nullable PoolAccess pool) {
        int[] slots = pool == null ? new int[0] : pool.occupied();
        Object[] now = new Object[slots.length];
        boolean same = now.length == marks.length;
        for (int cell = 0; pool != null && cell < now.length; cell++) {
            now[cell] = ((ComponentCarrier) pool.raw(pool.next(slots[cell]))).carried();
            same = same && now[cell] == marks[cell];
        }
        if (same) {
            return;
        }
        marks = now;
        byClass.clear();
        for (int cell = 0; pool != null && cell < now.length; cell++) {
            long entity = pool.next(slots[cell]);
            ComponentCarrier mark = (ComponentCarrier) pool.raw(entity);
            for (ComponentCarrier.Carried one : mark.carried()) {
                if (one.pool().javaType() != null) {
                    byClass.computeIfAbsent(one.raw().getClass(), first -> new IdentityHashMap<>())
                            .putIfAbsent(one.raw(), new Entry(entity, mark, one.pool()));
                }
            }
        }
    }

    /** The components of exactly this class. */
    IdentityHashMap<Object, Entry> ofClass(Class<?> type) {
        return byClass.getOrDefault(type, none);
    }
}
