package dev.espalier.ecs.internal.feature.kinds;

import dev.espalier.ecs.internal.core.world.PoolSetup;
import dev.espalier.reflect.annotation.StoredName;
import dev.espalier.reflect.annotation.Tooltip;
import dev.espalier.reflect.internal.values.TypeNames;

/** An entity's kind, by the short name of its class. */
@Tooltip("What sort of thing this entity is")
@StoredName("dev.espalier.ecs.kinds.OfKind")
@PoolSetup(KindIndex.Wiring.class)
public record OfKind(String name) {
    /** The name of this component in files, queries and the protocol. */
    public static final String NAME = "OfKind";

    public OfKind {
        name = name == null ? "" : TypeNames.shorten(name);
    }
}
