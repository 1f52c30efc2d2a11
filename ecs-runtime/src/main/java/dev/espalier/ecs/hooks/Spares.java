package dev.espalier.ecs.hooks;

import dev.espalier.ecs.Connection;
import dev.espalier.ecs.World;
import dev.espalier.ecs.error.EcsException;
import dev.espalier.ecs.internal.front.Front;
import dev.espalier.ecs.internal.local.LocalWorld;
import dev.espalier.ecs.internal.local.Openings;
import dev.espalier.ecs.internal.storage.Observer;
import dev.espalier.ecs.internal.storage.Signals;
import dev.espalier.ecs.internal.storage.Store;
import java.util.ArrayDeque;
import java.util.function.Consumer;

/** Keeps the removed instances of one type, so that they can be obtained again. */
final class Spares<T> implements Observer, Connection {
    // Limits how many instances accumulate in a game that removes but never obtains.
    private static final int MOST = 1 << 16;

    private final Signals signals;
    private final Store store;
    private final Class<T> type;
    private final Consumer<? super T> reset;
    private final ArrayDeque<T> ready = new ArrayDeque<>();
    private boolean closed;

    Spares(World world, Class<T> type, Consumer<? super T> reset) {
        this.signals = LocalWorld.of(world).signals();
        this.store = Front.store(world, type);
        this.type = type;
        this.reset = reset;
        if (!store.keepsObjects() || type.isRecord() || type.isEnum()) {
            throw new EcsException(
                    EcsException.Reason.BAD_VALUE,
                    store.binding().label() + " cannot be reused: only a mutable class that is stored as objects can");
        }
        store.observe(this);
        Openings.get().reuseFrom(world.pool(type), ready::pollLast);
    }

    @Override
    public void removed(int slot, Object old) {
        if (!signals.isEditing() && !signals.isMoving() && ready.size() < MOST) {
            // Only the posted call holds the instance, so a rollback discards it too. The second post makes it run
            // after the hooks that were connected later.
            signals.post(() -> signals.post(() -> recycle(type.cast(old))));
        }
    }

    private void recycle(T spare) {
        if (!closed && ready.size() < MOST) {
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
