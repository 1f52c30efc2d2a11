package dev.espalier.ecs.internal.local;

import dev.espalier.ecs.internal.scan.Condition;
import dev.espalier.ecs.internal.storage.Store;
import java.util.function.Consumer;

/** A filter condition that an optional feature supplies. */
@FunctionalInterface
public interface Term {
    /** The test in one world. Each store handed to {@code reads} is locked while a view with this term is iterated. */
    Condition in(LocalWorld world, Consumer<Store> reads);
}
