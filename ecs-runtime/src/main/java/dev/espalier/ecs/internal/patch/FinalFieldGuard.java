package dev.espalier.ecs.internal.patch;

import dev.espalier.ecs.internal.access.PoolAccess;
import dev.espalier.ecs.internal.access.WorldAccess;
import dev.espalier.ecs.internal.access.WorldLookup;
import dev.espalier.reflect.internal.mapping.ObjectPathAccess;
import dev.espalier.reflect.internal.values.ValueTrees;
import dev.espalier.reflect.value.FieldPath;
import dev.espalier.reflect.value.Value;
import dev.espalier.reflect.value.ValueException;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Keeps null out of the final and non-null fields of one component, since no code checks such a field for it. */
public record FinalFieldGuard(WorldAccess world, PoolAccess pool, long entity) {
    public static boolean isFinal(WorldAccess world, String entity, String component, FieldPath path) {
        long holder = WorldLookup.entityOrGlobals(world, entity);
        return new FinalFieldGuard(world, WorldLookup.poolHolding(world, holder, component), holder).isFinal(path);
    }

    private boolean isFinal(FieldPath path) {
        return pool.javaType() != null && ObjectPathAccess.needsObject(world.modelOf(pool), pool.raw(entity), path);
    }

    void refuseNull(FieldPath path, Value now, Value next) {
        FieldPath emptied = emptied(path, now, next);
        if (emptied != null) {
            throw new ValueException(emptied, "this field is final or not nullable, so it cannot be null");
        }
    }

    /** The first such field that would lose its object if a place went from its value now to the next one. */
    @Nullable
    FieldPath emptied(FieldPath path, Value now, Value next) {
        if (pool.javaType() == null || now.isNull()) {
            return null;
        }
        if (next.isNull()) {
            return isFinal(path) ? path : null;
        }
        if (now instanceof Value.Struct before && next instanceof Value.Struct after) {
            for (Map.Entry<String, Value> field : after.fields().entrySet()) {
                Value old = before.get(field.getKey());
                // Within an object, null leaves an opaque part as it is.
                FieldPath found =
                        ValueTrees.isOpaque(old) ? null : emptied(path.key(field.getKey()), old, field.getValue());
                if (found != null) {
                    return found;
                }
            }
        }
        return null;
    }
}
