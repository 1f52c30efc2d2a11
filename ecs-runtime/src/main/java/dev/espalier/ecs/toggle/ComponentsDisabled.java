package dev.espalier.ecs.toggle;

import dev.espalier.ecs.internal.core.world.PoolSetup;
import dev.espalier.reflect.annotation.Tooltip;
import java.util.Set;

/**
 * Lists an entity's disabled components. It is saved, copied and undone like any other component.
 *
 * @param types the names of their types, full or short
 */
@Tooltip("Views skip these components of this entity")
@PoolSetup(DisabledIndex.class)
public record ComponentsDisabled(Set<String> types) {
    public ComponentsDisabled {
        types = types == null ? Set.of() : Set.copyOf(types);
    }
}
