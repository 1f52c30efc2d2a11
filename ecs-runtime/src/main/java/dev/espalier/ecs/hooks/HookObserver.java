package dev.espalier.ecs.hooks;

import dev.espalier.ecs.Connection;
import dev.espalier.ecs.Entity;
import dev.espalier.ecs.Visitor;
import dev.espalier.ecs.World;
import dev.espalier.ecs.internal.core.storage.ComponentStore;
import dev.espalier.ecs.internal.core.storage.StoreObserver;
import dev.espalier.ecs.internal.core.world.LocalWorld;
import dev.espalier.ecs.internal.core.world.PoolSetup;
import dev.espalier.ecs.internal.core.world.front.WorldInternals;
import dev.espalier.ecs.internal.feature.clusters.EntityUnloader;
import dev.espalier.reflect.internal.mapping.library.HeldResourceFinder;
import dev.espalier.reflect.internal.mapping.library.LibraryClasses;
import dev.espalier.reflect.internal.mapping.library.box2d.BodyChanges;
import java.util.Objects;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** Turns a store's changes into hook calls, which are queued until the change is complete. */
final class HookObserver<T> implements StoreObserver, Connection {
    @Nullable
    BiConsumer<Entity, ? super T> onAdd;

    Visitor.@Nullable Of3<Entity, ? super T, ? super T> onReplace;
    Visitor.@Nullable Of3<Entity, ? super T, Removal> onRemove;

    private final LocalWorld world;
    private final ComponentStore store;
    private final Class<T> type;
    private boolean closed;

    HookObserver(LocalWorld world, ComponentStore store, Class<T> type) {
        this.world = world;
        this.store = store;
        this.type = type;
        store.observe(this);
    }

    @Override
    public boolean isHook() {
        return true;
    }

    @Override
    public void added(int slot) {
        var hook = onAdd;
        if (hook != null) {
            T component = current(slot);
            post(slot, entity -> hook.accept(entity, component));
        }
    }

    @Override
    public void replaced(int slot, Object old) {
        T component = current(slot);
        var removeHook = onRemove;
        // Where a read makes a new object, only equality can tell an edit in place from a replacement.
        boolean same = (store.keepsObjects() ? component == old : component.equals(old))
                || (removeHook != null && editKeepsResource(old, component));
        if (removeHook != null && !same) {
            post(slot, entity -> removeHook.accept(entity, type.cast(old), Removal.REPLACED));
        }
        if (!same) {
            added(slot);
        }
        var hook = onReplace;
        if (hook != null) {
            post(slot, entity -> hook.accept(entity, type.cast(old), component));
        }
    }

    /** An edit of a record makes another one. A remove hook would free the body or the like that both of them hold. */
    private static boolean editKeepsResource(Object old, Object component) {
        if (BodyChanges.current() == null) {
            return false;
        }
        Predicate<Object> isKept = held -> LibraryClasses.isFreedWithOwner(held.getClass())
                && HeldResourceFinder.ofObjects(each -> each == held).in(component) != null;
        return HeldResourceFinder.ofObjects(isKept).in(old) != null;
    }

    @Override
    public void removed(int slot, Object old) {
        var hook = onRemove;
        if (hook != null) {
            // An earlier hook may destroy or unload the entity, which is not why this component was removed.
            Entity owner = Entity.of(world.slots().handle(slot));
            Removal[] reason = {Removal.REMOVED};
            world.signals().conclude(() -> reason[0] = reason(owner));
            post(slot, entity -> hook.accept(entity, type.cast(old), reason[0]));
        }
    }

    private Removal reason(Entity entity) {
        if (world.isClosing()) {
            return Removal.WORLD_CLOSED;
        }
        if (EntityUnloader.isUnloaded(world, entity.bits())) {
            return Removal.UNLOADED;
        }
        return world.slots().isAlive(entity.bits()) ? Removal.REMOVED : Removal.DESTROYED;
    }

    private T current(int slot) {
        return type.cast(Objects.requireNonNull(store.find(slot)));
    }

    private void post(int slot, Consumer<Entity> call) {
        Entity entity = Entity.of(world.slots().handle(slot));
        world.signals().post(() -> {
            if (!closed) {
                call.accept(entity);
            }
        });
    }

    @Override
    public void close() {
        closed = true;
        store.stopObserving(this);
    }

    /** Connects the hooks of a {@link Hooked} component. */
    static final class Declared implements PoolSetup.Initializer {
        @Override
        public void attach(LocalWorld inside, ComponentStore store) {
            World world = WorldInternals.world(inside);
            HookObserver<Hooked> observer = new HookObserver<>(inside, store, Hooked.class);
            observer.onAdd = (entity, component) -> component.onAdd(world, entity);
            observer.onReplace = (entity, old, component) -> component.onReplace(world, entity, old);
            observer.onRemove = (entity, component, reason) -> component.onRemove(world, entity, reason);
        }
    }
}
