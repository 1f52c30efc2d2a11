package dev.espalier.ecs;

import dev.espalier.ecs.internal.core.storage.ComponentStore;
import dev.espalier.ecs.internal.core.storage.StoreObserver;
import dev.espalier.ecs.internal.core.world.LocalWorld;
import dev.espalier.ecs.internal.core.world.WorldExtensions;
import org.jspecify.annotations.Nullable;

/**
 * Destroys an entity that has lost its last component, in a world built with that option. A pair keeps an entity alive,
 * but losing one never destroys it, since one destroy would then cascade along a whole chain of sources.
 */
record EmptyEntityDestroyer(World world) implements StoreObserver {
    @Override
    public void removed(int slot, Object old) {
        LocalWorld inside = world.local();
        if (!inside.signals().isEditing()
                && !isDisabledMarker(old.getClass())
                && !WorldExtensions.isPairs(old.getClass())
                && isEmpty(slot)) {
            Entity entity = Entity.of(inside.slots().handle(slot));
            inside.signals().post(() -> destroyIfEmpty(entity));
        }
    }

    private void destroyIfEmpty(Entity entity) {
        if (world.local().scans().anyOpen()) {
            world.deferred().run(entity, this::destroyIfEmpty);
        } else if (world.isAlive(entity) && isEmpty(entity.index())) {
            world.destroy(entity);
        }
    }

    /** The components that record disabled state are not the game's: they neither keep an entity nor destroy it. */
    private static boolean isDisabledMarker(@Nullable Class<?> type) {
        // The package is matched by name, because it is in a layer above this one.
        return type != null && type.getPackageName().equals("dev.espalier.ecs.toggle");
    }

    private boolean isEmpty(int slot) {
        for (ComponentStore pool : world.local().stores().pools()) {
            if (pool.has(slot) && !isDisabledMarker(pool.binding().javaType())) {
                return false;
            }
        }
        return true;
    }
}
