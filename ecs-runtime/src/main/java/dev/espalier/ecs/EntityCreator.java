package dev.espalier.ecs;

import dev.espalier.ecs.error.EcsException;
import dev.espalier.ecs.error.EcsException.Reason;
import dev.espalier.ecs.internal.core.scan.ActiveScans;
import dev.espalier.ecs.internal.core.storage.ComponentStore;
import dev.espalier.ecs.internal.core.storage.HookQueue;
import dev.espalier.ecs.internal.core.storage.SlotAllocator;
import dev.espalier.ecs.internal.core.world.EntityLifecycle;
import dev.espalier.ecs.internal.core.world.LocalWorld;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.List;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;

/** Creates entities together with their components, atomically. */
final class EntityCreator {
    /** Caches the pool last used at one argument position, since a game creates similar entities in bursts. */
    private final class PoolCache {
        private @Nullable Class<?> type;
        private @Nullable ComponentStore store;

        ComponentStore storeOf(Object component) {
            ComponentStore known = store;
            return (known != null && component != null && component.getClass() == type) ? known : lookUp(component);
        }

        private ComponentStore lookUp(Object component) {
            ComponentStore found = pools.holding(requireNoList(component)).store;
            type = component.getClass();
            store = found;
            return found;
        }
    }

    private final PoolRegistry pools;
    private final EntityLifecycle entities;
    private final SlotAllocator slots;
    private final HookQueue signals;
    private final ActiveScans scans;
    private final PoolCache first = new PoolCache();
    private final PoolCache second = new PoolCache();
    private final PoolCache third = new PoolCache();
    private final PoolCache fourth = new PoolCache();
    private final PoolCache fifth = new PoolCache();

    EntityCreator(LocalWorld world, PoolRegistry pools) {
        this.pools = pools;
        entities = world.entities();
        slots = world.slots();
        signals = world.signals();
        scans = world.scans();
    }

    /** Does not pass the array on for a few components, so that the JIT need not allocate it. */
    long create(Object[] components) {
        int count = components.length;
        if (count == 0 || count > 5) {
            return createInSteps(components);
        }
        Object a = components[0];
        return createWithFew(
                count,
                a,
                count > 1 ? components[1] : a,
                count > 2 ? components[2] : a,
                count > 3 ? components[3] : a,
                count > 4 ? components[4] : a);
    }

    /**
     * Checks first that nothing can fail or listen, and so needs no rollback. Keep it in one piece: at over 325 bytes
     * HotSpot does not inline it, which leaves {@link #create} small enough to be inlined into the game's loop.
     */
    private long createWithFew(int count, Object a, Object b, Object c, Object d, Object e) {
        ComponentStore forA = first.storeOf(a);
        ComponentStore forB = count > 1 ? second.storeOf(b) : null;
        ComponentStore forC = count > 2 ? third.storeOf(c) : null;
        ComponentStore forD = count > 3 ? fourth.storeOf(d) : null;
        ComponentStore forE = count > 4 ? fifth.storeOf(e) : null;
        boolean plain = !entities.isObserved()
                && !scans.anyLocks()
                && !pools.anyProvisional()
                && forA.isUnobserved()
                && (forB == null || (forB.isUnobserved() && forB != forA))
                && (forC == null || (forC.isUnobserved() && forC != forA && forC != forB))
                && (forD == null || (forD.isUnobserved() && forD != forA && forD != forB && forD != forC))
                && (forE == null
                        || (forE.isUnobserved() && forE != forA && forE != forB && forE != forC && forE != forD));
        if (!plain) {
            return createInSteps(Arrays.copyOf(new Object[] {a, b, c, d, e}, count));
        }
        int slot = slots.create();
        forA.addPlainly(slot, a);
        if (forB != null) {
            forB.addPlainly(slot, b);
        }
        if (forC != null) {
            forC.addPlainly(slot, c);
        }
        if (forD != null) {
            forD.addPlainly(slot, d);
        }
        if (forE != null) {
            forE.addPlainly(slot, e);
        }
        return slots.handle(slot);
    }

    static boolean isList(Class<?> type) {
        return type.getClassLoader() == null && Collection.class.isAssignableFrom(type);
    }

    /** A list that is given in place of its items would be stored as one component. */
    static Object requireNoList(Object component) {
        if (component != null && isList(component.getClass())) {
            throw new EcsException(
                    Reason.BAD_VALUE,
                    "create takes the components themselves, so pass list.toArray(); to store a list, use add or put");
        }
        return component;
    }

    /** Gives a live entity components, which is one change for the hooks. */
    void fill(long entity, Object[] components) {
        signals.hold();
        try {
            addEach(entity, components);
        } finally {
            signals.release();
        }
    }

    private void addEach(long entity, Object[] components) {
        int slot = (int) entity;
        boolean unchecked = !scans.anyOpen() && !pools.anyProvisional();
        for (Object component : components) {
            Pool<Object> pool = pools.holding(component);
            if (unchecked && !pool.holdsLists && pool.store.isUnobserved() && !pool.store.has(slot)) {
                pool.store.addPlainly(slot, component);
            } else {
                pool.add(entity, requireNoList(component));
            }
        }
    }

    private long createInSteps(Object[] components) {
        long entity = entities.create();
        int mark = signals.hold();
        try {
            addEach(entity, components);
        } catch (RuntimeException e) {
            entities.uncreate(entity);
            signals.discard(mark);
            throw e;
        }
        signals.release();
        return entity;
    }

    List<Entity> createAll(int count, IntFunction<? extends Collection<?>> components) {
        if (count < 0) {
            throw signals.violation(Reason.BAD_VALUE, "cannot create " + count + " entities");
        }
        List<Entity> created = new ArrayList<>(count);
        int mark = signals.hold();
        try {
            for (int i = 0; i < count; i++) {
                created.add(Entity.of(create(components.apply(i).toArray())));
            }
        } catch (RuntimeException e) {
            for (int i = created.size() - 1; i >= 0; i--) {
                if (slots.isAlive(created.get(i).bits())) {
                    entities.uncreate(created.get(i).bits());
                }
            }
            signals.discard(mark);
            throw e;
        }
        signals.release();
        return created;
    }
}
