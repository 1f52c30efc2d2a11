package dev.espalier.ecs.internal.core.world;

import dev.espalier.ecs.error.EcsException;
import dev.espalier.ecs.internal.access.EntityAccess;
import dev.espalier.ecs.internal.access.EntityOrigin;
import dev.espalier.ecs.internal.access.SlotTable;
import dev.espalier.ecs.internal.access.TombstoneStore;
import dev.espalier.ecs.internal.core.hierarchy.EntityTree;
import dev.espalier.ecs.internal.core.scan.ActiveScans;
import dev.espalier.ecs.internal.core.storage.ComponentStore;
import dev.espalier.ecs.internal.core.storage.EntityObserver;
import dev.espalier.ecs.internal.core.storage.HookQueue;
import dev.espalier.ecs.internal.core.storage.SlotAllocator;
import dev.espalier.ecs.internal.core.storage.StoreRegistry;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Collection;
import java.util.List;
import java.util.function.IntConsumer;
import java.util.function.ToLongFunction;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Creates and destroys entities, and updates every part of the world that holds data about them. */
public final class EntityLifecycle implements EntityAccess {
    private final SlotAllocator slots;
    private final StoreRegistry stores;
    private final EntityTree tree;
    private final ActiveScans scans;
    private final TombstoneStore tombstones;
    private final HookQueue signals;
    private final EntityOriginTable origins = new EntityOriginTable();
    private EntityObserver[] observers = {};

    EntityLifecycle(
            SlotAllocator slots, StoreRegistry stores, EntityTree tree, ActiveScans scans, TombstoneStore tombstones) {
        this.slots = slots;
        this.stores = stores;
        this.tree = tree;
        this.scans = scans;
        this.tombstones = tombstones;
        this.signals = slots.signals();
    }

    public void observe(EntityObserver observer) {
        observers = Stream.concat(Arrays.stream(observers), Stream.of(observer)).toArray(EntityObserver[]::new);
    }

    public void stopObserving(EntityObserver observer) {
        observers = Arrays.stream(observers).filter(other -> other != observer).toArray(EntityObserver[]::new);
    }

    public boolean isObserved() {
        return observers.length > 0;
    }

    private void notifyCreated(int slot) {
        for (EntityObserver observer : observers) {
            observer.entityCreated(slot);
        }
    }

    private void notifyDestroying(int slot) {
        for (EntityObserver observer : observers) {
            observer.entityDestroying(slot);
        }
    }

    @Override
    public int count() {
        return slots.count();
    }

    @Override
    public boolean isAlive(long entity) {
        return slots.isAlive(entity);
    }

    @Override
    public long next(int slot) {
        return slots.handleOrNone(slots.alive().next(slot));
    }

    @Override
    public long create() {
        int slot = slots.create();
        notifyCreated(slot);
        return slots.handle(slot);
    }

    /** Brings a handle from {@link SlotAllocator#reserve} to life, unless a load has taken its slot since. */
    public long createReserved(long handle) {
        if (!slots.activate(handle)) {
            return create();
        }
        notifyCreated((int) handle);
        return handle;
    }

    /** Creates an entity in a slot beside the others of its group. */
    public long createIn(Object group) {
        int slot = slots.createIn(group);
        notifyCreated(slot);
        return slots.handle(slot);
    }

    @Override
    public void uncreate(long entity) {
        int slot = slots.require(entity);
        strip(slot);
        slots.uncreate(slot);
    }

    /** Destroys a live entity; its children become roots. */
    public void destroy(int slot) {
        if (isLoose(slot) && stripQuietly(slot)) {
            slots.destroy(slot);
        } else {
            destroyInSteps(slot);
        }
    }

    /** Whether only pools have anything to do when this entity dies. */
    private boolean isLoose(int slot) {
        return observers.length == 0
                && origins.isEmpty()
                && (tree.known(slot >>> 6) & (1L << slot)) == 0
                && (!scans.anyOpen() || scans.permits(slot));
    }

    /** Removes components until it meets a pool that must notify others, and says whether it met none. */
    private boolean stripQuietly(int slot) {
        ComponentStore[] all = stores.pools();
        for (int first = 0; first < all.length; first += Long.SIZE) {
            // Which pools hold an entity cannot be predicted, so they are gathered without a branch.
            long holders = 0;
            for (int i = first, end = Math.min(all.length, first + Long.SIZE); i < end; i++) {
                holders |= (all[i].present().word(slot >>> 6) >>> slot & 1) << i;
            }
            for (; holders != 0; holders &= holders - 1) {
                if (!all[first + Long.numberOfTrailingZeros(holders)].dropQuietly(slot)) {
                    return false;
                }
            }
        }
        return true;
    }

    private void destroyInSteps(int slot) {
        boolean permitted = requireUnread(slot);
        tree.requireOrphanable(slot);
        signals.hold();
        boolean outer = scans.setFollowingUp(permitted);
        try {
            strip(slot);
            slots.destroy(slot);
        } finally {
            scans.setFollowingUp(outer);
            signals.release();
        }
    }

    /** Destroys live entities that are given as a word per 64 slots, a pool at a time, or none of them. */
    public void sweep(long[] words) {
        if (scans.anyOpen() || tree.hasUniqueNames()) {
            destroyAll(BitSet.valueOf(words).stream().mapToLong(slots::handle).toArray());
            return;
        }
        signals.together(() -> {
            for (ComponentStore store : stores.pools()) {
                for (int word = 0; word < words.length && store.size() > 0; word++) {
                    store.removeWord(word, words[word]);
                }
            }
            for (int word = words.length - 1; word >= 0; word--) {
                long doomed = words[word];
                long attended = (observers.length > 0 || !origins.isEmpty()) ? doomed : doomed & tree.known(word);
                for (; attended != 0; attended &= attended - 1) {
                    forget((word << 6) + Long.numberOfTrailingZeros(attended));
                }
                if (doomed != 0) {
                    slots.destroyWord(word, doomed);
                }
            }
        });
    }

    /** Destroys those that are alive, or none of them. Many go in slot order, which avoids most cache misses. */
    public <T> void destroyInAnyOrder(Collection<T> doomed, ToLongFunction<T> handles) {
        int wordCount = (slots.limit() + 63) >>> 6;
        if (doomed.size() < Math.max(Long.SIZE, wordCount)) {
            destroyAll(doomed.stream().mapToLong(handles).toArray());
            return;
        }
        long[] words = new long[wordCount];
        for (T each : doomed) {
            long entity = handles.applyAsLong(each);
            if (slots.isAlive(entity)) {
                words[(int) entity >>> 6] |= 1L << entity;
            }
        }
        sweep(words);
    }

    /** Destroys an entity and all below it, parents first. Where a pass permits the first, it permits them all. */
    public void destroySubtree(long[] members) {
        signals.together(() -> {
            boolean outer = scans.setFollowingUp(scans.anyOpen() && scans.permits((int) members[0]));
            try {
                destroyAll(members);
            } finally {
                scans.setFollowingUp(outer);
            }
        });
    }

    /** Destroys those that are alive, last first, or none of them if one is being iterated. */
    public void destroyAll(long[] doomed) {
        for (long entity : doomed) {
            if (slots.isAlive(entity)) {
                requireUnread((int) entity);
            }
        }
        signals.together(() -> {
            for (int i = doomed.length - 1; i >= 0; i--) {
                if (slots.isAlive(doomed[i])) {
                    destroy((int) doomed[i]);
                }
            }
        });
    }

    @Override
    public void bury(long entity) {
        int slot = slots.require(entity);
        requireUnread(slot);
        strip(slot);
        slots.bury(slot);
    }

    @Override
    public void revive(long entity) {
        slots.revive(entity);
        notifyCreated((int) entity);
    }

    @Override
    public void release(long entity) {
        slots.release((int) entity);
    }

    /** Refuses the loss of an entity that a pass reads, unless the passes permit it. Says whether they do. */
    private boolean requireUnread(int slot) {
        if (!scans.anyOpen() || scans.permits(slot)) {
            return true;
        }
        scans.requireEntitiesUnread();
        for (ComponentStore store : stores.pools()) {
            if (store.has(slot)) {
                store.requireUnread();
            }
        }
        return false;
    }

    private void strip(int slot) {
        for (ComponentStore store : stores.pools()) {
            if (store.has(slot)) {
                store.remove(slot);
            }
        }
        forget(slot);
    }

    private void forget(int slot) {
        notifyDestroying(slot);
        tree.drop(slot);
        origins.set(slot, null);
    }

    /** Destroys every entity. */
    void clear() {
        if (scans.anyOpen()) {
            throw ComponentStore.iterating("the world");
        }
        tombstones.expireAll();
        for (ComponentStore store : stores.pools()) {
            store.clear();
        }
        eachObserved(this::notifyDestroying);
        tree.clear();
        origins.clear();
        slots.destroyAll();
    }

    private void eachObserved(IntConsumer event) {
        for (int slot = observers.length == 0 ? -1 : slots.alive().next(0);
                slot >= 0;
                slot = slots.alive().next(slot + 1)) {
            event.accept(slot);
        }
    }

    @Override
    public SlotTable slots() {
        return slots.table();
    }

    @Override
    public Runnable loadSlots(SlotTable table) {
        if (slots.count() > 0) {
            throw new EcsException(
                    EcsException.Reason.ILLEGAL_STATE,
                    "unpack needs an empty world, but this one has " + slots.count()
                            + " entities; reset it first, or graft");
        }
        tombstones.expireAll();
        SlotTable before = slots.table();
        slots.load(table);
        eachObserved(this::notifyCreated);
        return () -> {
            clear();
            slots.load(before);
        };
    }

    /**
     * Switches to an allocator state in which every entity that is alive now is alive too. Its other entities become
     * roots with no name or components. Nothing can be brought back by undo afterwards.
     */
    public void rewindSlots(SlotTable table) {
        tombstones.expireAll();
        BitSet known = new BitSet();
        eachObserved(known::set);
        slots.load(table);
        eachObserved(slot -> {
            if (!known.get(slot)) {
                notifyCreated(slot);
            }
        });
    }

    @Override
    public @Nullable EntityOrigin origin(long entity) {
        return origins.get(slots.require(entity));
    }

    @Override
    public void setOrigin(long entity, @Nullable EntityOrigin origin) {
        origins.set(slots.require(entity), origin);
    }

    @Override
    public List<EntityOrigin.Load> loads() {
        return origins.loads();
    }
}
