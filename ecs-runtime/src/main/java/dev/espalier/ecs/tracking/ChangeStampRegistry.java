package dev.espalier.ecs.tracking;

import dev.espalier.ecs.error.EcsException;
import dev.espalier.ecs.internal.core.scan.ViewScan;
import dev.espalier.ecs.internal.core.storage.ComponentStore;
import dev.espalier.ecs.internal.core.storage.EntityObserver;
import dev.espalier.ecs.internal.core.storage.StoreObserver;
import dev.espalier.ecs.internal.core.world.LocalWorld;
import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Holds the change stamps of one world's tracked types and created entities. */
final class ChangeStampRegistry implements EntityObserver {
    /** One tracked type. */
    final class TrackedType implements StoreObserver {
        final ChangeStamps added = stamps();
        final ChangeStamps removed = stamps();
        final ChangeStamps changed = stamps();
        private final ComponentStore store;

        TrackedType(ComponentStore store) {
            this.store = store;
        }

        @Override
        public void added(int slot) {
            mark(added, slot);
        }

        @Override
        public void replaced(int slot, Object old) {
            mark(changed, slot);
        }

        @Override
        public void removed(int slot, Object old) {
            mark(removed, slot);
        }

        @Override
        public void touched(int base, char[] offsets, int length) {
            changed.mark(
                    store.present(),
                    base,
                    offsets,
                    length,
                    ViewScan.isCounting(offsets),
                    world.clock().now());
        }
    }

    private final LocalWorld world;
    private final IdentityHashMap<ComponentStore, TrackedType> trackedTypes = new IdentityHashMap<>();
    private final List<ChangeStamps> all = new ArrayList<>();
    private @Nullable ChangeStamps created;

    private ChangeStampRegistry(LocalWorld world) {
        this.world = world;
        world.entities().observe(this);
    }

    static ChangeStampRegistry of(LocalWorld world) {
        return world.extensions().get(ChangeStampRegistry.class, ChangeStampRegistry::new);
    }

    void track(ComponentStore store) {
        if (!trackedTypes.containsKey(store)) {
            TrackedType account = new TrackedType(store);
            trackedTypes.put(store, account);
            store.observe(account);
        }
    }

    void trackCreation() {
        created = created == null ? stamps() : created;
    }

    TrackedType trackedType(ComponentStore store) {
        TrackedType account = trackedTypes.get(store);
        if (account == null) {
            String type = store.binding().label();
            throw untracked(type + " is", "track(" + type + ".class)");
        }
        return account;
    }

    ChangeStamps created() {
        if (created == null) {
            throw untracked("new entities are", "trackCreation()");
        }
        return created;
    }

    private static EcsException untracked(String what, String call) {
        return new EcsException(
                EcsException.Reason.ILLEGAL_STATE,
                what + " not tracked; call Changes.of(world)." + call + " before making the view");
    }

    @Override
    public void entityCreated(int slot) {
        if (world.signals().isEditing()) {
            // A patch that fails brings back what it destroyed, and those entities are not new.
            world.signals().post(() -> renew(slot));
        } else {
            renew(slot);
        }
    }

    private void renew(int slot) {
        // The slot's earlier stamps belong to another entity.
        for (int i = 0; i < all.size(); i++) {
            all.get(i).forget(slot);
        }
        if (created != null) {
            created.mark(slot, world.clock().now());
        }
    }

    private ChangeStamps stamps() {
        all.add(new ChangeStamps());
        return all.get(all.size() - 1);
    }

    private void mark(ChangeStamps stamps, int slot) {
        if (world.signals().isEditing()) {
            // A patch that fails must leave no trace.
            world.signals().post(() -> stamps.mark(slot, world.clock().now()));
        } else {
            stamps.mark(slot, world.clock().now());
        }
    }
}
