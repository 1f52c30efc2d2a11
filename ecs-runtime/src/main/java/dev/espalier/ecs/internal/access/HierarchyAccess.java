package dev.espalier.ecs.internal.access;

import org.jspecify.annotations.Nullable;

/** The hierarchy and names of a {@link WorldAccess}. The parent 0 stands for the roots, which are ordered too. */
public interface HierarchyAccess {
    /** An index that means "after the last sibling". */
    int LAST = Integer.MAX_VALUE;

    long parent(long entity);

    int childCount(long parent);

    /** Up to {@code limit} children from {@code offset}. Cheap at any offset. */
    long[] children(long parent, int offset, int limit);

    int indexOf(long entity);

    /** Moves an entity to end up at this index among its new siblings, or last if there are fewer. Refuses cycles. */
    void move(long entity, long parent, int index);

    @Nullable
    String name(long entity);

    void rename(long entity, @Nullable String name);

    /** Whether siblings may not share a name. */
    boolean hasUniqueNames();

    /** The children of a parent that have this name, in order. */
    long[] named(long parent, String name);
}
