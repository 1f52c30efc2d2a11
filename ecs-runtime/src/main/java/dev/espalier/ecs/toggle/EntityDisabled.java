package dev.espalier.ecs.toggle;

import dev.espalier.ecs.internal.core.storage.ComponentStore;
import dev.espalier.ecs.internal.core.world.LocalWorld;
import dev.espalier.ecs.internal.core.world.PoolSetup;
import dev.espalier.reflect.annotation.Tooltip;

/** The tag of a disabled entity. A view skips it unless it mentions this type or includes the disabled. */
@Tooltip("Views skip this entity")
@PoolSetup(EntityDisabled.Skipping.class)
public record EntityDisabled() {
    static final class Skipping implements PoolSetup.Initializer {
        @Override
        public void attach(LocalWorld world, ComponentStore store) {
            world.stores().skipInViews(store, true);
        }
    }
}
