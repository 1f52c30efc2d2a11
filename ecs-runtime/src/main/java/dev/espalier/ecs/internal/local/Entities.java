package dev.espalier.ecs.internal.local;

import dev.espalier.ecs.error.EcsException;
import dev.espalier.ecs.internal.access.EntityAccess;
import dev.espalier.ecs.internal.access.Origin;
import dev.espalier.ecs.internal.access.SlotTable;
import dev.espalier.ecs.internal.access.Tombstones;
import dev.espalier.ecs.internal.scan.Scans;
import dev.espalier.ecs.internal.storage.Slots;
import dev.espalier.ecs.internal.storage.Store;
import dev.espalier.ecs.internal.storage.Stores;
import dev.espalier.ecs.internal.tree.Tree;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The life and death of entities, across every part that holds something of theirs. */
public final class Entities implements EntityAccess {
    private final Slots slots;
    private final Stores stores;
    private final Tree tree;
    private final Scans scans;
    private final Tombstones tombstones;
    private final Origins origins = new Origins();

    Entities(Slots slots, Stores stores, Tree tree, Scans scans, Tombstones tombstones) {
        this.slots = slots;
        this.stores = stores;
        this.tree = tree;
        this.scans = scans;
        this.tombstones = tombstones;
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
        return slots.handle(slots.create());
    }

    @Override
    public void uncreate(long entity) {
        int slot = slots.require(entity);
        strip(slot);
        slots.uncreate(slot);
    }

    /** Destroys a live entity; its children become roots. */
    public void destroy(int slot) {
        requireUnread(slot);
        tree.requireOrphanable(slot);
        strip(slot);
        slots.destroy(slot);
    }

    /** Destroys those that are alive, last first, or none of them if one is being iterated. */
    public void destroyAll(long[] doomed) {
        for (long entity : doomed) {
            if (slots.isAlive(entity)) {
                requireUnread((int) entity);
            }
        }
        for (int i = doomed.length - 1; i >= 0; i--) {
            if (slots.isAlive(doomed[i])) {
                destroy((int) doomed[i]);
            }
        }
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
        slots.revive((int) entity);
    }

    @Override
    public void release(long entity) {
        slots.release((int) entity);
    }

    private void requireUnread(int slot) {
        if (scans.anyOpen()) {
            scans.requireEntitiesUnread();
            for (Store store : stores.pools()) {
                if (store.has(slot)) {
                    store.requireUnread();
                }
            }
        }
    }

    private void strip(int slot) {
        for (Store store : stores.pools()) {
            if (store.has(slot)) {
                store.remove(slot);
            }
        }
        tree.drop(slot);
        origins.set(slot, null);
    }

    /** Destroys every entity. */
    void clear() {
        if (scans.anyOpen()) {
            throw Store.iterating("the world");
        }
        tombstones.expireAll();
        for (Store store : stores.pools()) {
            store.clear();
        }
        tree.clear();
        origins.clear();
        slots.destroyAll();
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
        return () -> {
            clear();
            slots.load(before);
        };
    }

    @Override
    public @Nullable Origin origin(long entity) {
        return origins.get(slots.require(entity));
    }

    @Override
    public void setOrigin(long entity, @Nullable Origin origin) {
        origins.set(slots.require(entity), origin);
    }

    @Override
    public List<Origin.Load> loads() {
        return origins.loads();
    }
}
