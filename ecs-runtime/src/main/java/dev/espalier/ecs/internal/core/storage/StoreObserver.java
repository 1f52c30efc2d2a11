package dev.espalier.ecs.internal.core.storage;

/**
 * An observer that is notified at once of each change to a {@link ComponentStore}, including those that a failing patch then
 * rolls back. It may keep an index up to date, but must not change the world or call the game: for that, post to
 * {@link HookQueue}.
 */
public interface StoreObserver {
    /** Whether it notifies the game's own code. */
    default boolean isHook() {
        return false;
    }

    default void added(int slot) {}

    /** Also called for an edit in place, when {@code old} is the component itself. */
    default void replaced(int slot, Object old) {}

    /** Called while the entity is still alive, even if this is part of its destruction. */
    default void removed(int slot, Object old) {}

    /** Components on one page were handed out for writing. */
    default void touched(int base, char[] offsets, int length) {}
}
