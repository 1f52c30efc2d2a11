package dev.espalier.ecs.hooks;

import dev.espalier.ecs.Connection;
import dev.espalier.ecs.World;
import dev.espalier.ecs.error.EcsException;
import dev.espalier.ecs.internal.core.storage.ComponentStore;
import dev.espalier.ecs.internal.core.storage.HookQueue;
import dev.espalier.ecs.internal.core.storage.StoreObserver;
import dev.espalier.ecs.internal.core.world.front.WorldInternals;
import java.util.ArrayDeque;
import java.util.function.Consumer;

/** Keeps the removed instances of one type, so that they can be obtained again. */
final class ComponentRecycler<T> implements StoreObserver, Connection {
    // Limits how many instances accumulate in a game that removes but never obtains.
    private static final int MAX_INSTANCES = 1 << 16;

    private final HookQueue signals;
    private final ComponentStore store;
    private final Class<T> type;
    private final Consumer<? super T> reset;
    private final ArrayDeque<T> ready = new ArrayDeque<>();
    private boolean closed;

    ComponentRecycler(World world, Class<T> type, Consumer<? super T> reset) {
        this.signals = WorldInternals.inside(world).signals();
        this.store = WorldInternals.store(world, type);
        this.type = type;
        this.reset = reset;
        if (!store.keepsObjects() || type.isRecord() || type.isEnum()) {
            throw new EcsException(
                    EcsException.Reason.BAD_VALUE,
                    store.binding().label() + " cannot be reused: only a mutable class that is stored as objects can");
        }
        store.observe(this);
        WorldInternals.reuseFrom(world.pool(type), ready::pollLast);
    }

    @Override
    public void removed(int slot, Object old) {
        if (!signals.isEditing() && !signals.isMoving() && ready.size() < MAX_INSTANCES) {
            // Only the posted call holds the instance, so a rollback discards it too. The second post makes it run
            // after the hooks that were connected later.
            signals.post(() -> signals.post(() -> recycle(type.cast(old))));
        }
    }

    private void recycle(T spare) {
        if (!closed && ready.size() < MAX_INSTANCES) {
            reset.accept(spare);
            ready.add(spare);
        }
    }

    @Override
    public void close() {
        store.stopObserving(this);
        closed = true;
        ready.clear();
    }
}
