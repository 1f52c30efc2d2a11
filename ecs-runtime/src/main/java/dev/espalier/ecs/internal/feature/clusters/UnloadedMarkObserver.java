package dev.espalier.ecs.internal.feature.clusters;

import dev.espalier.ecs.internal.core.storage.ComponentStore;
import dev.espalier.ecs.internal.core.storage.StoreObserver;
import dev.espalier.ecs.internal.core.world.LocalWorld;
import dev.espalier.ecs.internal.core.world.PoolSetup;
import java.util.Objects;

/** Unloads or loads an entity when its mark is added or removed as a plain component, by a load or a patch. */
record UnloadedMarkObserver(LocalWorld world, ComponentStore marks) implements StoreObserver {
    static final class Attach implements PoolSetup.Initializer {
        @Override
        public void attach(LocalWorld world, ComponentStore marks) {
            world.stores().skipInViews(marks, false);
            marks.observe(world.extensions()
                    .get(UnloadedMarkObserver.class, inside -> new UnloadedMarkObserver(inside, marks)));
        }
    }

    @Override
    public void added(int slot) {
        EntityUnloaded mark = markAt(slot);
        long entity = world.slots().handle(slot);
        if (mark.held == null) {
            // This is posted twice, so that the add hooks of a load see whole entities.
            world.signals()
                    .post(() -> world.signals().post(() -> {
                        if (world.slots().isAlive(entity) && marks.find(slot) == mark && mark.held == null) {
                            world.atomically(() -> EntityUnloader.take(world, entity, mark, undo -> {}));
                        }
                    }));
        }
    }

    @Override
    public void replaced(int slot, Object old) {
        EntityUnloaded mark = markAt(slot);
        if (mark.held == null) {
            mark.held = ((EntityUnloaded) old).held;
        }
    }

    @Override
    public void removed(int slot, Object old) {
        EntityUnloaded mark = (EntityUnloaded) old;
        long entity = world.slots().handle(slot);
        if (mark.held != null) {
            world.signals().post(() -> {
                if (world.slots().isAlive(entity) && !marks.has(slot)) {
                    world.atomically(() -> EntityUnloader.giveBack(world, entity, mark, undo -> {}));
                }
            });
        }
    }

    private EntityUnloaded markAt(int slot) {
        return (EntityUnloaded) Objects.requireNonNull(marks.find(slot));
    }
}
