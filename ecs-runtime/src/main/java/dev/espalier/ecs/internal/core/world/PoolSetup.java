package dev.espalier.ecs.internal.core.world;

import dev.espalier.ecs.internal.core.storage.ComponentStore;
import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/**
 * Gives behaviour to the pool of a component class, or of every class that implements an interface. It is attached
 * when the pool is made, by code or by a load, which is how a feature works in a world that never called its API.
 */
@Retention(RetentionPolicy.RUNTIME)
@Target(ElementType.TYPE)
public @interface PoolSetup {
    /** A class with a constructor without arguments, of any visibility. */
    Class<? extends Initializer> value();

    /** Sets up a new, empty pool. */
    interface Initializer {
        void attach(LocalWorld world, ComponentStore store);
    }
}
