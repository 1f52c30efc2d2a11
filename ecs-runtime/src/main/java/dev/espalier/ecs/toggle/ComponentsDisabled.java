package dev.espalier.ecs.toggle;

import dev.espalier.ecs.internal.local.Wired;
import dev.espalier.reflect.annotation.Tooltip;
import java.util.Set;

/**
 * Which of an entity's components are disabled. Being a component itself, it is saved, copied and undone like any.
 *
 * @param types the names of their types, full or short
 */
@Tooltip("Views skip these components of this entity")
@Wired(DisabledIndex.class)
public record ComponentsDisabled(Set<String> types) {
    public ComponentsDisabled {
        types = types == null ? Set.of() : Set.copyOf(types);
    }
}
