package dev.espalier.ecs.internal.core.storage;

/** An observer of each entity that is created or destroyed, under the rules of {@link StoreObserver}. */
public interface EntityObserver {
    /** The entity was created, loaded, or restored by undo. It has no name or components yet. */
    default void entityCreated(int slot) {}

    /** The entity is about to be destroyed; its components are already removed. */
    default void entityDestroying(int slot) {}
}
