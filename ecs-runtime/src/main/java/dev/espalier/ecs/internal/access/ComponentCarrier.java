package dev.espalier.ecs.internal.access;

import dev.espalier.reflect.schema.TypeDef;
import dev.espalier.reflect.value.Value;
import java.util.List;
import java.util.function.LongUnaryOperator;
import org.jspecify.annotations.Nullable;

/** A raw component that holds other components of its entity outside their pools. Copies and saves include them. */
public interface ComponentCarrier {
    /** A raw component, and the pool that it came from. */
    record Carried(PoolAccess pool, TypeDef type, Object raw, Value.@Nullable Struct extras) {
        /** Empty extras count as none. */
        public Carried(PoolAccess pool, Object raw, Value.@Nullable Struct extras) {
            this(pool, pool.type(), raw, extras == null || extras.fields().isEmpty() ? null : extras);
        }

        public void giveTo(long entity) {
            pool.putRaw(entity, raw);
            pool.setExtras(entity, extras);
        }
    }

    List<Carried> carried();

    /** A deep copy, with each reference sent through {@code relink}. */
    ComponentCarrier copy(LongUnaryOperator relink);
}
