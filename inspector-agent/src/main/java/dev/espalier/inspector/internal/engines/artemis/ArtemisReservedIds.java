package dev.espalier.inspector.internal.engines.artemis;

import com.artemis.ComponentManager;
import com.artemis.EntityManager;
import com.artemis.World;
import com.artemis.utils.BitVector;
import com.artemis.utils.IntBag;
import dev.espalier.inspector.internal.engines.common.EngineReflection;
import java.lang.reflect.Field;
import java.lang.reflect.Method;
import java.util.BitSet;
import java.util.Objects;

/**
 * Holds the entity ids that undo may restore, or that a change has reserved. Such an id is marked as recycled, so the
 * game sees it as inactive, but is kept out of the queue that new entities take their ids from.
 */
final class ArtemisReservedIds {
    private static final Field BATCH = EngineReflection.field(World.class, "batchProcessor");
    private static final Field CHANGED = EngineReflection.field(BATCH.getType(), "changed");
    private static final Field RECYCLED = EngineReflection.field(EntityManager.class, "recycled");
    private static final Method UPDATE = EngineReflection.method(BATCH.getType(), "update");
    private static final Method PENDING_PURGE = EngineReflection.method(BATCH.getType(), "getPendingPurge");
    private static final Method PURGE_DELAYED = EngineReflection.method(BATCH.getType(), "purgeComponents");
    private static final Method DROP_COMPONENTS =
            EngineReflection.method(ComponentManager.class, "clean", IntBag.class);
    private static final Method FREE_IDS = EngineReflection.method(EntityManager.class, "clean", IntBag.class);

    private final World world;
    private final Object batch;
    private final BitVector changed;
    private final BitVector recycled;
    private final BitSet dying = new BitSet();
    private final BitSet held = new BitSet();

    ArtemisReservedIds(World world) {
        this.world = world;
        batch = EngineReflection.get(BATCH, world);
        changed = (BitVector) EngineReflection.get(CHANGED, batch);
        recycled = (BitVector) EngineReflection.get(RECYCLED, world.getEntityManager());
    }

    /** A new id, held from the start, so that no subscription is notified of it before {@link #revive}. */
    int reserve() {
        int id = world.create();
        changed.clear(id);
        recycled.set(id);
        held.set(id);
        return id;
    }

    /** Deletes an entity. Its id is held from the next {@link #settle}. */
    void delete(int id) {
        if (!isHeld(id)) {
            dying.set(id);
            world.delete(id);
        }
    }

    /** The ids that were deleted since the last {@link #settle}. */
    BitSet dying() {
        return dying;
    }

    /** Does what the end of {@code World.process} does, but holds the ids that were deleted here. */
    void settle() {
        try {
            EngineReflection.call(UPDATE, batch);
        } finally {
            IntBag pending = (IntBag) Objects.requireNonNull(EngineReflection.call(PENDING_PURGE, batch));
            EngineReflection.call(DROP_COMPONENTS, world.getComponentManager(), pending);
            // The entity manager queues only the ids that are not marked yet.
            dying.stream().forEach(recycled::set);
            held.or(dying);
            dying.clear();
            EngineReflection.call(FREE_IDS, world.getEntityManager(), pending);
            EngineReflection.call(PURGE_DELAYED, batch);
        }
    }

    /** False once the game has reset its entity manager. */
    boolean isHeld(int id) {
        return held.get(id) && recycled.get(id);
    }

    /** Makes a held id an entity again. */
    void revive(int id) {
        if (isHeld(id)) {
            recycled.clear(id);
            changed.set(id);
        }
        held.clear(id);
    }

    void release(int id) {
        if (isHeld(id)) {
            recycled.clear(id);
            IntBag one = new IntBag(1);
            one.add(id);
            EngineReflection.call(FREE_IDS, world.getEntityManager(), one);
        }
        held.clear(id);
    }
}
