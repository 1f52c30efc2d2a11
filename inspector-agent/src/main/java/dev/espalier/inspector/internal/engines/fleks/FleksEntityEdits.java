package dev.espalier.inspector.internal.engines.fleks;

import com.github.quillraven.fleks.ComponentsHolder;
import com.github.quillraven.fleks.Entity;
import com.github.quillraven.fleks.EntityService;
import com.github.quillraven.fleks.World;
import com.github.quillraven.fleks.collection.BitArray;
import dev.espalier.inspector.internal.engines.common.EngineReflection;
import dev.espalier.inspector.internal.engines.common.ForeignWorldHolder;
import dev.espalier.reflect.internal.access.ReflectiveFields;
import java.lang.reflect.Field;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Adds and removes entities, components and tags through Fleks, so that the game's hooks run. When one throws, the
 * change is still completed, so that it can be rolled back, and the first exception is thrown afterwards.
 */
final class FleksEntityEdits {
    private static final List<Field> ENTITY_IN_PROGRESS = Stream.of("createId", "updateId")
            .flatMap(name -> Stream.ofNullable(EngineReflection.fieldIfAny(EntityService.class, name)))
            .toList();

    private final World world;
    private final EntityService service;
    private final FleksEntityIndex index;
    private final FleksPools pools;
    private final FleksFamilies families;
    private final FleksEntityRefs references;

    /** The slots that are reserved, and of which the game has not yet heard. */
    private final BitSet unannounced = new BitSet();

    private @Nullable Throwable failure;

    FleksEntityEdits(
            World world, FleksEntityIndex index, FleksPools pools, FleksFamilies families, FleksEntityRefs references) {
        this.world = world;
        this.service = world.getEntityService();
        this.index = index;
        this.pools = pools;
        this.families = families;
        this.references = references;
    }

    int reserve() {
        Entity entity = FleksEntityCalls.create(service.getEntityProvider());
        index.reserved(entity);
        if (service.getCompMasks().hasNoValueAtIndex(entity.getId())) {
            service.getCompMasks().set(entity.getId(), new BitArray(Long.SIZE));
        }
        unannounced.set(entity.getId());
        return entity.getId();
    }

    void insert(int slot, List<Object> components) {
        if (service.getEntityProvider() instanceof FleksHeldEntities held) {
            held.restore(slot);
        }
        unannounced.clear(slot);
        references.restore(slot);
        Entity entity = index.at(slot);
        if (!attempt(() -> FleksEntityCalls.announce(service, entity, () -> fill(entity, components)))) {
            regroup(entity);
        }
        throwFailure();
    }

    /** An {@code onAdd} may read the entity's other components, so all are in place before the first is called. */
    private void fill(Entity entity, List<Object> components) {
        int slot = entity.getId();
        List<Runnable> hooks = new ArrayList<>();
        for (Object seen : components) {
            attempt(() -> {
                FleksPool pool = vacantPool(slot, seen);
                ComponentsHolder<?> holder = pool.holder();
                index.mask(slot).set(pool.bit());
                if (holder != null) {
                    Object component = pool.unwrap(seen);
                    FleksPool.place(holder, slot, component);
                    hooks.add(() -> {
                        if (FleksPool.componentIn(holder, slot) == component) {
                            FleksPool.place(holder, slot, null);
                        }
                        index.mask(slot).set(pool.bit());
                        FleksEntityCalls.store(holder, entity, component);
                    });
                }
            });
        }
        hooks.forEach(this::attempt);
    }

    /** Refuses to displace a component of another class, which undo would not bring back. */
    private FleksPool vacantPool(int slot, Object seen) {
        FleksPool pool = pools.toStore(seen);
        Object present = FleksPool.componentIn(pool.holder(), slot);
        if (present != null && present.getClass() != pool.component) {
            throw new IllegalArgumentException(
                    "the entity has a " + present.getClass().getSimpleName() + ", which has the same Fleks type as "
                            + pool.shown.getSimpleName() + "; remove it first");
        }
        return pool;
    }

    void withdraw(int slot, ForeignWorldHolder worldHolder) {
        Entity entity = index.at(slot);
        if (!FleksEntityCalls.contains(service.getEntityProvider(), entity)) {
            // A hook of another entity of this change has removed it.
            return;
        }
        FleksHeldEntities held = FleksHeldEntities.in(service, index, worldHolder);
        references.keep(slot);
        if (unannounced.get(slot)) {
            unannounced.clear(slot);
            held.hold(slot);
        } else if (!attempt(() -> FleksEntityCalls.remove(service, entity))) {
            finishRemoval(entity);
        }
        index.changed(slot);
        throwFailure();
    }

    /** Takes back an entity of a load that has failed. Nothing is kept for undo. */
    void cancel(int slot) {
        if (unannounced.get(slot)) {
            unannounced.clear(slot);
            FleksEntityCalls.recycle(service.getEntityProvider(), index.at(slot));
        } else {
            FleksEntityCalls.remove(service, index.at(slot));
        }
    }

    private void finishRemoval(Entity entity) {
        families.games().forEach(family -> attempt(() -> FleksEntityCalls.leave(family, entity)));
        index.mask(entity.getId()).clearAll();
        for (Object each : world.getComponentService().getHoldersBag().getValues()) {
            if (each instanceof ComponentsHolder<?> holder && FleksPool.componentIn(holder, entity.getId()) != null) {
                attempt(() -> FleksEntityCalls.discard(holder, entity));
            }
        }
    }

    boolean isHeld(int slot) {
        return service.getEntityProvider() instanceof FleksHeldEntities held && held.holds(slot);
    }

    void release(int slot) {
        if (service.getEntityProvider() instanceof FleksHeldEntities held) {
            held.release(slot);
        }
        references.forget(slot);
    }

    void put(int slot, Object seen) {
        FleksPool pool = vacantPool(slot, seen);
        ComponentsHolder<?> holder = pool.holder();
        configure(slot, () -> {
            index.mask(slot).set(pool.bit());
            if (holder != null) {
                if (FleksPool.componentIn(holder, slot) != null) {
                    attempt(() -> FleksEntityCalls.discard(holder, index.at(slot)));
                }
                FleksEntityCalls.store(holder, index.at(slot), pool.unwrap(seen));
            }
        });
    }

    void remove(int slot, FleksPool pool) {
        ComponentsHolder<?> holder = pool.holder();
        if (pool.get(slot, index.mask(slot)) != null) {
            configure(slot, () -> {
                index.mask(slot).clear(pool.bit());
                if (holder != null) {
                    FleksEntityCalls.discard(holder, index.at(slot));
                }
            });
        }
    }

    private void configure(int slot, Runnable change) {
        Entity entity = index.at(slot);
        if (!attempt(() -> FleksEntityCalls.configure(service, entity, () -> attempt(change)))) {
            regroup(entity);
        }
        throwFailure();
    }

    /** Tells the families that come after one whose hook threw. */
    private void regroup(Entity entity) {
        BitArray mask = index.mask(entity.getId());
        families.games().forEach(family -> attempt(() -> FleksEntityCalls.regroup(family, entity, mask)));
    }

    /** Ends what an exception has interrupted. Otherwise Fleks would defer every later removal for ever. */
    void recover() {
        ENTITY_IN_PROGRESS.forEach(field -> ReflectiveFields.set(field, service, -1));
        families.endIterations();
        try {
            service.cleanupDelays();
        } catch (RuntimeException e) {
            System.err.println("Espalier: a hook threw in a removal that Fleks had deferred");
            e.printStackTrace();
        }
    }

    private boolean attempt(Runnable step) {
        try {
            step.run();
            return true;
        } catch (Exception | AssertionError | LinkageError | StackOverflowError e) {
            failure = failure == null ? e : failure;
            return false;
        }
    }

    private void throwFailure() {
        Throwable first = failure;
        failure = null;
        if (first != null) {
            throw EngineReflection.rethrow(first);
        }
    }
}
