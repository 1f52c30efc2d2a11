package dev.espalier.inspector.internal.engines.common;

import dev.espalier.ecs.internal.access.ComponentFilter;
import dev.espalier.ecs.internal.access.HierarchyAccess;
import java.lang.reflect.Field;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * Adapts one world of another engine, in that engine's terms. An entity is a <em>slot</em>, a small number that the
 * adapter chooses. Handles, undo, rollback and pausing are built on top, in {@link ForeignWorld}. Call methods on the
 * world's thread unless they say otherwise.
 */
public interface EngineAdapter {
    /** How long one {@link #catchUp} may spend on the entities that were there before {@link #follow}. */
    long LISTING_NANOS = 2_000_000;

    /** The components of one class. */
    interface Column {
        @Nullable
        Object get(int slot);

        /** The lowest slot at or after this one whose entity has a component, or -1. */
        int next(int slot);

        int size();

        /** Adds or replaces, using this object itself. The engine must not reset or reuse a component removed here. */
        void put(int slot, Object component);

        void remove(int slot);

        /** Whether {@link #get} gives a copy of what the game has. */
        default boolean givesCopies() {
            return false;
        }

        /** For a column of copies, the game's object whose fields they have, if there is one. */
        default @Nullable Object source(int slot) {
            return null;
        }

        /** Runs a change, which gives the component or its replacement. A column of copies passes it on to the game. */
        default Object edit(int slot, Object component, UnaryOperator<Object> change) {
            return change.apply(component);
        }
    }

    /** The engine's name in {@code espalier ps}. Any thread. */
    String engine();

    /** Starts to report the game's entities to the entity table, and has the game's world hold {@code holder}. */
    void follow(ForeignWorldHolder holder);

    /** Updates the entity table and reports new component classes. Returns false while the table is incomplete. */
    boolean catchUp(Consumer<Class<?>> classes);

    /** Removes what {@link #follow} added to the game's world. */
    void unfollow();

    /** Whether a hook that was called on this object concerns this world. Any thread. */
    boolean owns(Object part);

    /** Any thread. */
    boolean isComponent(Class<?> type);

    /** Whether the engine's own archives would hold a component of this class. */
    default boolean isSaved(Class<?> type) {
        return true;
    }

    /** Classes that stand for what the engine keeps outside components. Each has a {@link #column}. Any thread. */
    default Set<Class<?>> memberships() {
        return Set.of();
    }

    /** The components that the engine has for a slot. */
    List<Object> components(int slot);

    /** As {@link dev.espalier.ecs.internal.access.WorldAccess#watchedWith}, or refuses the change. */
    List<Class<?>> watchedWith(int slot, Class<?> changed, boolean adding);

    Column column(Class<?> type);

    /** The engine's own hierarchy and names, if it has them. Any thread. */
    default @Nullable HierarchyAccess hierarchy() {
        return null;
    }

    /** Refuses if the game cannot do without this slot's entity and those below it. */
    default void permitDelete(int slot) {}

    /** An edit has staged the delete of this slot's entity. {@link #withdraw} follows unless it is rolled back. */
    default void beforeDelete(int slot) {}

    /** A slot for a new entity, which can be referred to before {@link #insert} or {@link #withdraw}. */
    int reserve();

    /** Brings a reserved or withdrawn slot's entity into the game, with exactly these components. */
    void insert(int slot, List<Object> components);

    /** Takes a slot's entity out of the game, components and all, and keeps the slot and them from reuse. */
    void withdraw(int slot);

    /** Whether a withdrawn slot is still kept. */
    boolean isHeld(int slot);

    /** Lets the game reuse a withdrawn slot. */
    void release(int slot);

    /** Makes an engine that defers changes process them now, as between two systems. Only between frames. */
    default void settle() {}

    /** Repairs what an exception has left half done in the engine. */
    default void recover() {}

    /** Sets whether the engine takes itself to be within a frame, if it keeps track, and returns what held before. */
    default boolean setUpdating(boolean updating) {
        return false;
    }

    /** The class of the engine's entity objects. Any thread. */
    Class<?> entityClass();

    /** Whether objects of this class are references: the engine's entities, or another class for that. Any thread. */
    default boolean isReference(Class<?> type) {
        return entityClass().isAssignableFrom(type);
    }

    /** The object of a reference class that stands for no entity; null if the engine uses null. Any thread. */
    default @Nullable Object noEntity(Class<?> type) {
        return null;
    }

    /** What a field of this reference class holds for a slot's entity. */
    default Object referenceTo(int slot, Class<?> type) {
        return entityAt(slot);
    }

    /** Whether a field of numbers holds slots. Any thread. */
    default boolean holdsIds(Field field) {
        return false;
    }

    /** Whether the game itself knows its entities by their slots. Any thread. */
    default boolean hasIds() {
        return false;
    }

    /** The slot of an entity object, or -1 if it is not of this world. */
    int slotOf(Object entity);

    /** The slot that a hook has given to {@link EntityLookups}, or -1 if the look-up was not in this world. */
    default int slotOfLookup(Object source, int id) {
        return slotOf(source);
    }

    Object entityAt(int slot);

    /** What the game calls an entity, if the engine has a way. */
    default @Nullable String name(int slot) {
        return null;
    }

    /** The game's systems, in run order. */
    List<?> systems();

    /** As {@link dev.espalier.ecs.internal.access.LoopAccess#filterOf}. */
    default @Nullable ComponentFilter filterOf(Object held) {
        return null;
    }

    /** Whether the game itself has the system enabled. */
    boolean isEnabled(Object system);

    void setEnabled(Object system, boolean enabled);
}
