package dev.espalier.ecs.tracking;

import dev.espalier.ecs.Entity;
import dev.espalier.ecs.internal.core.storage.StoreObserver;
import dev.espalier.ecs.internal.core.world.LocalWorld;
import dev.espalier.reflect.annotation.Opaque;

/**
 * The entities to which something happened, whatever became of them since: one may be dead when it is drained. Each
 * method adds a thing to look for, from then on.
 */
@Opaque
public final class Tracker extends Worklist {
    Tracker(LocalWorld world) {
        super(world);
    }

    /** Gathers the entities that gain this component. */
    public Tracker added(Class<?> type) {
        observe(type, new StoreObserver() {
            @Override
            public void added(int slot) {
                offer(slot);
            }
        });
        return this;
    }

    /** Gathers the entities whose component is replaced, or {@linkplain Changes#changed changed} in another way. */
    public Tracker changed(Class<?> type) {
        observeChanges(type);
        return this;
    }

    /** Gathers the entities that lose this component, by being destroyed too. */
    public Tracker removed(Class<?> type) {
        observe(type, new StoreObserver() {
            @Override
            public void removed(int slot, Object old) {
                offer(slot);
            }
        });
        return this;
    }

    @Override
    boolean stillCounts(Entity entity) {
        return true;
    }

    @Override
    void take(Entity entity) {
        entities.add(entity);
    }
}
