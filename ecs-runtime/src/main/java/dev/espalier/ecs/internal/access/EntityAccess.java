package dev.espalier.ecs.internal.access;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** The entities of a {@link WorldAccess}. */
public interface EntityAccess {
    int count();

    boolean isAlive(long entity);

    /** The live entity in the lowest slot at or after this one, or 0. A scan can resume from here in a later frame. */
    long next(int slot);

    /** Creates a root with no name and no components. */
    long create();

    /** As {@link #create}, with a copy of an entity's components; 0 if the caller is to copy them one by one. */
    default long createCopyOf(long original) {
        return 0;
    }

    /**
     * Rolls back the newest {@link #create} that is not yet rolled back, leaving the generations and the free list as
     * they were before it. Drops whatever the entity has; it must have no children.
     */
    void uncreate(long entity);

    /** Refuses if the engine cannot do without this entity and those below it. Ask before any {@link #bury}. */
    default void permitDelete(long entity) {}

    /**
     * Destroys an entity that has no children, with its components, name and origin, and keeps its slot from reuse
     * until {@link #revive} or {@link #release}.
     */
    void bury(long entity);

    /** Restores a handle that {@link #bury} destroyed, as a root with no name or components. */
    void revive(long entity);

    /** Permanently frees the slot that {@link #bury} reserved. */
    void release(long entity);

    /** The allocator's whole state, in which buried slots count as free. */
    SlotTable slots();

    /**
     * Gives a world with no live entity this allocator state; the live handles become roots with no name or components,
     * in slot order. Refused if the table is inconsistent. Returns an action that restores the old state, for a load
     * that fails later.
     */
    Runnable loadSlots(SlotTable table);

    /** Where a loaded entity came from; null for one made by code. */
    @Nullable
    EntityOrigin origin(long entity);

    void setOrigin(long entity, @Nullable EntityOrigin origin);

    /** The loads that at least one live entity came from, oldest first. */
    List<EntityOrigin.Load> loads();
}
