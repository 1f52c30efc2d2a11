package dev.espalier.ecs;

import dev.espalier.ecs.internal.local.Extensions;
import dev.espalier.ecs.internal.local.LocalWorld;
import dev.espalier.ecs.internal.storage.Observer;
import dev.espalier.ecs.internal.storage.Store;
import org.jspecify.annotations.Nullable;

/**
 * Destroys an entity that has lost its last component, in a world built with that option. A pair keeps an entity alive,
 * but losing one never destroys it, since one destroy would then cascade along a whole chain of sources.
 */
record Reaper(World world) implements Observer {
    @Override
    public void removed(int slot, Object old) {
        LocalWorld inside = world.local();
        if (!inside.signals().isEditing()
                && !isSwitch(old.getClass())
                && !Extensions.isPairs(old.getClass())
                && isEmpty(slot)) {
            Entity entity = Entity.of(inside.slots().handle(slot));
            inside.signals().post(() -> reap(entity));
        }
    }

    private void reap(Entity entity) {
        if (world.local().scans().anyOpen()) {
            world.deferred().run(entity, this::reap);
        } else if (world.isAlive(entity) && isEmpty(entity.index())) {
            world.destroy(entity);
        }
    }

    /** The components that record disabled state are not the game's: they neither keep an entity nor destroy it. */
    private static boolean isSwitch(@Nullable Class<?> type) {
        // The package is matched by name, because it is in a layer above this one.
        return type != null && type.getPackageName().equals("dev.espalier.ecs.toggle");
    }

    private boolean isEmpty(int slot) {
        for (Store pool : world.local().stores().pools()) {
            if (pool.has(slot) && !isSwitch(pool.binding().javaType())) {
                return false;
            }
        }
        return true;
    }
}
