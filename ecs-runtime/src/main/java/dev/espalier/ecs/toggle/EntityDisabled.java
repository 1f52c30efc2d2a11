package dev.espalier.ecs.toggle;

import dev.espalier.ecs.internal.local.LocalWorld;
import dev.espalier.ecs.internal.local.Wired;
import dev.espalier.ecs.internal.storage.Store;
import dev.espalier.reflect.annotation.Tooltip;

/** The tag of a disabled entity. A view skips it unless it mentions this type or includes the disabled. */
@Tooltip("Views skip this entity")
@Wired(EntityDisabled.Skipping.class)
public record EntityDisabled() {
    static final class Skipping implements Wired.Wiring {
        @Override
        public void attach(LocalWorld world, Store store) {
            world.stores().skipInViews(store, true);
        }
    }
}
