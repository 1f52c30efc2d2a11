package dev.espalier.ecs.tracking;

import dev.espalier.ecs.error.EcsException;
import dev.espalier.ecs.internal.local.LocalWorld;
import dev.espalier.ecs.internal.scan.Scan;
import dev.espalier.ecs.internal.storage.EntityObserver;
import dev.espalier.ecs.internal.storage.Observer;
import dev.espalier.ecs.internal.storage.Store;
import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Holds the change stamps of one world's tracked types and created entities. */
final class Ledger implements EntityObserver {
    /** One tracked type. */
    final class Account implements Observer {
        final Stamps added = stamps();
        final Stamps removed = stamps();
        final Stamps changed = stamps();
        private final Store store;

        Account(Store store) {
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
                    Scan.isCounting(offsets),
                    world.clock().now());
        }
    }

    private final LocalWorld world;
    private final IdentityHashMap<Store, Account> accounts = new IdentityHashMap<>();
    private final List<Stamps> all = new ArrayList<>();
    private @Nullable Stamps created;

    private Ledger(LocalWorld world) {
        this.world = world;
        world.entities().observe(this);
    }

    static Ledger of(LocalWorld world) {
        return world.extensions().get(Ledger.class, Ledger::new);
    }

    void track(Store store) {
        if (!accounts.containsKey(store)) {
            Account account = new Account(store);
            accounts.put(store, account);
            store.observe(account);
        }
    }

    void trackCreation() {
        created = created == null ? stamps() : created;
    }

    Account account(Store store) {
        Account account = accounts.get(store);
        if (account == null) {
            String type = store.binding().label();
            throw untracked(type + " is", "track(" + type + ".class)");
        }
        return account;
    }

    Stamps created() {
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
    public void born(int slot) {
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

    private Stamps stamps() {
        all.add(new Stamps());
        return all.get(all.size() - 1);
    }

    private void mark(Stamps stamps, int slot) {
        if (world.signals().isEditing()) {
            // A patch that fails must leave no trace.
            world.signals().post(() -> stamps.mark(slot, world.clock().now()));
        } else {
            stamps.mark(slot, world.clock().now());
        }
    }
}
