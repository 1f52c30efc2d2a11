package dev.espalier.ecs.hooks;

import dev.espalier.ecs.Entity;
import dev.espalier.ecs.World;
import dev.espalier.ecs.internal.core.world.PoolSetup;
import dev.espalier.reflect.annotation.Component;

/**
 * A component that declares its own hooks. They run as those of {@link Hooks} do, and before them. A load finds its
 * class even if the world has not used it yet.
 */
@Component
@PoolSetup(HookObserver.Declared.class)
public interface Hooked {
    default void onAdd(World world, Entity entity) {}

    /** Called on the new component. For an edit in place, {@code old} is this same object. */
    default void onReplace(World world, Entity entity, Object old) {}

    default void onRemove(World world, Entity entity, Removal reason) {}
}
