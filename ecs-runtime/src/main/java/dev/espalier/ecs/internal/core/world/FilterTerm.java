package dev.espalier.ecs.internal.core.world;

import dev.espalier.ecs.internal.core.scan.SlotCondition;
import dev.espalier.ecs.internal.core.storage.ComponentStore;
import java.util.function.Consumer;

/** A filter condition that an optional feature supplies. */
@FunctionalInterface
public interface FilterTerm {
    /** The test in one world. Each store handed to {@code reads} is locked while a view with this term is iterated. */
    SlotCondition in(LocalWorld world, Consumer<ComponentStore> reads);
}
