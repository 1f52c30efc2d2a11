package dev.espalier.ecs.internal.objects;

import dev.espalier.ecs.internal.access.PoolAccess;
import dev.espalier.ecs.internal.access.WorldAccess;
import dev.espalier.ecs.internal.binding.SharedObjectStore;
import dev.espalier.ecs.internal.binding.StoredValues;
import dev.espalier.reflect.internal.model.Encoder;
import dev.espalier.reflect.internal.tree.Handles;
import dev.espalier.reflect.value.Value;
import org.jspecify.annotations.Nullable;

/** The shared objects that a world's components without a class refer to. On the world's thread. */
public final class WorldValues {
    private final WorldAccess world;
    private @Nullable StoredValues values;

    public WorldValues(WorldAccess world) {
        this.world = world;
    }

    /** The pool of an entity's component, or of a global, by the key that {@link #keyOf} gives. */
    public static @Nullable PoolAccess poolOf(WorldAccess world, long entity, String key) {
        return entity == WorldAccess.GLOBALS || world.entities().isAlive(entity)
                ? world.poolsOf(entity).stream()
                        .filter(pool -> keyOf(pool).equals(key))
                        .findFirst()
                        .orElse(null)
                : null;
    }

    public static String keyOf(PoolAccess pool) {
        return pool.type().name() + (pool.globalName() == null ? "" : "#" + pool.globalName());
    }

    static long handleOf(@Nullable String holder) {
        return holder == null ? WorldAccess.GLOBALS : Handles.parse(holder);
    }

    StoredValues inPools() {
        if (values == null) {
            values = new StoredValues(world.schema(), (holder, key) -> {
                PoolAccess pool = poolOf(world, handleOf(holder), key);
                return pool == null ? null : pool.read(handleOf(holder));
            });
        }
        return values;
    }

    /** What the world keeps of an object beside its pools: a game has no tables, and a holder may be gone. */
    SharedObjectStore.@Nullable Stored kept(Value.Struct reference) {
        return world.sharedObjects().find(reference);
    }

    /** The value of the object that a reference names, with its {@code $type}; null if it is gone. */
    public @Nullable Value valueOf(Value.Struct reference) {
        Value pooled = inPools().valueOf(reference);
        SharedObjectStore.Stored kept = pooled == null ? kept(reference) : null;
        if (kept == null) {
            return pooled;
        }
        return kept.object() == null ? kept.whole() : new Encoder().encode(kept.model(), kept.object());
    }
}
