package dev.espalier.ecs.internal.feature.kinds;

import dev.espalier.ecs.internal.access.WorldAccess;
import dev.espalier.ecs.internal.core.index.IndexWatchers;
import dev.espalier.ecs.internal.core.index.SlotIndex;
import dev.espalier.ecs.internal.core.index.SparseSlotSet;
import dev.espalier.ecs.internal.core.index.StoredTypeNames;
import dev.espalier.ecs.internal.core.storage.ComponentStore;
import dev.espalier.ecs.internal.core.storage.StoreObserver;
import dev.espalier.ecs.internal.core.world.LocalWorld;
import dev.espalier.ecs.internal.core.world.PoolSetup;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** An index of the entities of each kind, kept in sync with the {@link OfKind} pool. */
public final class KindIndex implements StoreObserver {
    static final class Wiring implements PoolSetup.Initializer {
        @Override
        public void attach(LocalWorld world, ComponentStore store) {
            store.observe(world.extensions().get(KindIndex.class, inside -> new KindIndex(inside, store)));
        }
    }

    private final ComponentStore store;
    private final StoredTypeNames names;
    private final SlotIndex<String> members = new SlotIndex<>();
    private final IndexWatchers<String> watchers;

    private KindIndex(LocalWorld world, ComponentStore store) {
        this.store = store;
        this.watchers = new IndexWatchers<>(world.signals());
        this.names = new StoredTypeNames(world.registry(), "kind", this::rebuild);
    }

    /** The index, which is made with its pool on first use. */
    public static KindIndex of(LocalWorld world) {
        world.stores().pool(world.stores().bind(OfKind.class));
        return Objects.requireNonNull(find(world));
    }

    /** The index, or null if the world has never had a kind. */
    public static @Nullable KindIndex find(WorldAccess world) {
        return world instanceof LocalWorld local ? local.extensions().find(KindIndex.class) : null;
    }

    public ComponentStore store() {
        return store;
    }

    public StoredTypeNames names() {
        return names;
    }

    public IndexWatchers<String> watchers() {
        return watchers;
    }

    public SparseSlotSet members(String kind) {
        return members.get(kind);
    }

    public @Nullable String kindOf(int slot) {
        return store.find(slot) instanceof OfKind kind ? names.current(kind.name()) : null;
    }

    @Override
    public void added(int slot) {
        String kind = Objects.requireNonNull(kindOf(slot));
        members.add(kind, slot);
        watchers.notifyWatchers(slot, kind, true);
    }

    @Override
    public void replaced(int slot, Object old) {
        if (!old.equals(store.find(slot))) {
            removed(slot, old);
            added(slot);
        }
    }

    @Override
    public void removed(int slot, Object old) {
        String kind = names.current(((OfKind) old).name());
        members.remove(kind, slot);
        watchers.notifyWatchers(slot, kind, false);
    }

    private void rebuild() {
        members.clear();
        for (int slot : store.slots()) {
            members.add(Objects.requireNonNull(kindOf(slot)), slot);
        }
    }
}
