package dev.espalier.ecs.internal.storage;

/** An observer of each entity that is created or destroyed, under the rules of {@link Observer}. */
public interface EntityObserver {
    /** The entity was created, loaded, or restored by undo. It has no name or components yet. */
    default void born(int slot) {}

    /** The entity is about to be destroyed; its components are already removed. */
    default void dying(int slot) {}
}
