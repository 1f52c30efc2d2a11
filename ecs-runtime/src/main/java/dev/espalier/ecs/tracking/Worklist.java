package dev.espalier.ecs.tracking;

import dev.espalier.ecs.Connection;
import dev.espalier.ecs.Entity;
import dev.espalier.ecs.error.EcsException;
import dev.espalier.ecs.internal.core.storage.ComponentStore;
import dev.espalier.ecs.internal.core.storage.StoreObserver;
import dev.espalier.ecs.internal.core.world.LocalWorld;
import dev.espalier.ecs.internal.core.world.front.WorldInternals;
import dev.espalier.reflect.annotation.Opaque;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;

/**
 * A set of entities that accumulate until they are drained, each once and in order of arrival. An entity is added when
 * the whole change is complete, as for a hook, so a change that was refused adds none.
 */
@Opaque
public abstract sealed class Worklist implements Connection permits Tracker, Watcher {
    final LocalWorld world;
    final Set<Entity> entities = new LinkedHashSet<>();
    private final List<Connection> connections = new ArrayList<>();
    private boolean closed;

    Worklist(LocalWorld world) {
        this.world = world;
    }

    public final int size() {
        return current().size();
    }

    public final boolean isEmpty() {
        return current().isEmpty();
    }

    public final boolean contains(Entity entity) {
        return current().contains(entity);
    }

    /** Removes the entities, and returns them in a new list. */
    public final List<Entity> drain() {
        List<Entity> found = new ArrayList<>();
        drain(found::add);
        return found;
    }

    /**
     * Takes each entity out and hands it to an action, which may change the world. Entities that come meanwhile wait
     * for the next drain, and so do the rest if the action throws.
     */
    public final void drain(Consumer<? super Entity> action) {
        if (!isEmpty()) {
            for (Entity entity : List.copyOf(entities)) {
                if (entities.remove(entity) && stillCounts(entity)) {
                    action.accept(entity);
                }
            }
        }
    }

    public final void clear() {
        current().clear();
    }

    @Override
    public final void close() {
        closed = true;
        connections.forEach(Connection::close);
        connections.clear();
        entities.clear();
    }

    abstract boolean stillCounts(Entity entity);

    /** Called once the change that brought an entity is complete. */
    abstract void take(Entity entity);

    /** Collects the changes that no observer can have reported. */
    void catchUp() {}

    final void keep(Connection tie) {
        connections.add(tie);
    }

    final void requireOpen() {
        if (closed) {
            throw new EcsException(
                    EcsException.Reason.ILLEGAL_STATE,
                    "this " + getClass().getSimpleName() + " is closed; ask Changes for a new one");
        }
    }

    final void observe(Class<?> type, StoreObserver observer) {
        requireOpen();
        ComponentStore store = WorldInternals.store(WorldInternals.world(world), type);
        store.observe(observer);
        keep(() -> store.stopObserving(observer));
    }

    final void observeChanges(Class<?> type) {
        ComponentStore store = WorldInternals.store(WorldInternals.world(world), type);
        observe(type, new StoreObserver() {
            @Override
            public void replaced(int slot, Object old) {
                offer(slot);
            }

            @Override
            public void touched(int base, char[] offsets, int length) {
                for (int i = 0; i < length; i++) {
                    // A run holds entities that lack an optional type too.
                    if (store.has(base + offsets[i])) {
                        offer(base + offsets[i]);
                    }
                }
            }
        });
    }

    final void offer(int slot) {
        Entity entity = Entity.of(world.slots().handle(slot));
        world.signals().post(() -> {
            if (!closed) {
                take(entity);
            }
        });
    }

    private Set<Entity> current() {
        requireOpen();
        catchUp();
        return entities;
    }
}
