package dev.espalier.ecs.internal.kind;

import dev.espalier.ecs.internal.access.WorldAccess;
import dev.espalier.ecs.internal.index.SlotIndex;
import dev.espalier.ecs.internal.index.SparseSlots;
import dev.espalier.ecs.internal.index.TypeNames;
import dev.espalier.ecs.internal.index.Watchers;
import dev.espalier.ecs.internal.local.LocalWorld;
import dev.espalier.ecs.internal.local.Wired;
import dev.espalier.ecs.internal.storage.Observer;
import dev.espalier.ecs.internal.storage.Store;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** An index of the entities of each kind, kept in sync with the {@link OfKind} pool. */
public final class KindIndex implements Observer {
    static final class Wiring implements Wired.Wiring {
        @Override
        public void attach(LocalWorld world, Store store) {
            store.observe(world.extensions().get(KindIndex.class, inside -> new KindIndex(inside, store)));
        }
    }

    private final Store store;
    private final TypeNames names;
    private final SlotIndex<String> members = new SlotIndex<>();
    private final Watchers<String> watchers;

    private KindIndex(LocalWorld world, Store store) {
        this.store = store;
        this.watchers = new Watchers<>(world.signals());
        this.names = new TypeNames(world.registry(), "kind", this::rebuild);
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

    public Store store() {
        return store;
    }

    public TypeNames names() {
        return names;
    }

    public Watchers<String> watchers() {
        return watchers;
    }

    public SparseSlots members(String kind) {
        return members.get(kind);
    }

    public @Nullable String kindOf(int slot) {
        return store.find(slot) instanceof OfKind kind ? names.current(kind.name()) : null;
    }

    @Override
    public void added(int slot) {
        String kind = Objects.requireNonNull(kindOf(slot));
        members.add(kind, slot);
        watchers.tell(slot, kind, true);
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
        watchers.tell(slot, kind, false);
    }

    private void rebuild() {
        members.clear();
        for (int slot : store.slots()) {
            members.add(Objects.requireNonNull(kindOf(slot)), slot);
        }
    }
}
