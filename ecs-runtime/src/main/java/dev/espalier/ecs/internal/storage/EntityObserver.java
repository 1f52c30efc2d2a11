package dev.espalier.ecs.internal.storage;

/** Hears of each entity that comes or goes, under the rules of {@link Observer}. */
public interface EntityObserver {
    /** Created, loaded, or brought back by undo. It has nothing on it yet. */
    default void born(int slot) {}

    /** About to be dead; its components are gone already. */
    default void dying(int slot) {}
}
