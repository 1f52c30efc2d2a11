package dev.espalier.ecs.internal.patch;

import dev.espalier.ecs.internal.access.PoolAccess;
import dev.espalier.reflect.value.Value;
import java.util.Map;
import java.util.Objects;
import java.util.function.LongUnaryOperator;
import org.jspecify.annotations.Nullable;

/** One entity's component in one pool, as the stored object itself; null where it has none. */
record HeldComponent(PoolAccess pool, @Nullable Object raw, Value.@Nullable Struct extras) {
    static HeldComponent of(PoolAccess pool, long entity) {
        return pool.has(entity) ? new HeldComponent(pool, pool.raw(entity), pool.extras(entity)) : nothing(pool);
    }

    static HeldComponent nothing(PoolAccess pool) {
        return new HeldComponent(pool, null, null);
    }

    /** A deep copy of a component that is there. */
    HeldComponent copy(LongUnaryOperator relink) {
        return new HeldComponent(pool, pool.copy(Objects.requireNonNull(raw), relink), extras);
    }

    /** This component, or what it was rebuilt as. */
    HeldComponent replaced(Map<Object, Object> rebuilt) {
        return raw == null || rebuilt.isEmpty()
                ? this
                : new HeldComponent(pool, rebuilt.getOrDefault(raw, raw), extras);
    }

    void giveTo(long entity) {
        if (raw == null) {
            pool.remove(entity);
        } else {
            pool.putRaw(entity, raw);
            pool.setExtras(entity, extras);
        }
    }
}
