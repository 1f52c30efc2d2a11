package dev.espalier.ecs.internal.feature.clusters;

import dev.espalier.ecs.internal.access.ComponentCarrier;
import dev.espalier.ecs.internal.core.world.PoolSetup;
import dev.espalier.reflect.annotation.StoredName;
import dev.espalier.reflect.annotation.Tooltip;
import java.util.List;
import java.util.function.LongUnaryOperator;
import org.jspecify.annotations.Nullable;

/** Marks an unloaded entity and holds its components. An archive lists those as the entity's own, beside this mark. */
@StoredName("dev.espalier.ecs.clusters.EntityUnloaded")
@Tooltip("This entity is unloaded: its components are set aside, and views skip it")
@PoolSetup(UnloadedMarkObserver.Attach.class)
public final class EntityUnloaded implements ComponentCarrier {
    /** Null until the components have been taken, and again once they have been given back. */
    transient @Nullable List<Carried> held;

    /** A mark for an entity whose components are these, and in no pool. */
    public static EntityUnloaded holding(List<Carried> components) {
        EntityUnloaded mark = new EntityUnloaded();
        mark.held = List.copyOf(components);
        return mark;
    }

    @Override
    public List<Carried> carried() {
        return held == null ? List.of() : held;
    }

    @Override
    public ComponentCarrier copy(LongUnaryOperator relink) {
        EntityUnloaded copy = new EntityUnloaded();
        copy.held = carried().stream()
                .map(one -> new Carried(one.pool(), one.type(), one.pool().copy(one.raw(), relink), one.extras()))
                .toList();
        return copy;
    }
}
