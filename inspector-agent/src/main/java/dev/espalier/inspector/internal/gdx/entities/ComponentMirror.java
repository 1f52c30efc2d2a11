package dev.espalier.inspector.internal.gdx.entities;

import org.jspecify.annotations.Nullable;

/**
 * Shows one side of a game's object as a component. The component is a copy that is brought up to date at each read,
 * and an edit of it is passed on to the object.
 */
public interface ComponentMirror {
    /** The class of the components. Any thread. */
    Class<?> type();

    /** The owner's present state, in {@code reused} if that is given. It calls none of the game's code. */
    Object read(Object owner, @Nullable Object reused);

    /** Gives the owner what differs between two components. What the game's code throws passes through. */
    void write(Object owner, Object before, Object after);

    /** The owner comes back with a component that undo kept, in which a destroyed body has been built again. */
    default void restore(Object owner, Object component) {}

    /** Drops a component's references to the game's objects, since undo may keep it for longer than its owner. */
    default void clear(Object component) {}
}
