package dev.espalier.inspector.internal.foreign;

import dev.espalier.ecs.error.EcsException;
import dev.espalier.ecs.internal.access.TreeAccess;
import dev.espalier.reflect.internal.tree.Handles;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * The hierarchy of an engine that has none: every entity is a root, in slot order. An entity's name is an assigned
 * name, a tag or a generated label.
 */
record FlatTree(Adapter adapter, Roster roster) implements TreeAccess {
    @Override
    public long parent(long entity) {
        return Handles.NONE;
    }

    @Override
    public int childCount(long parent) {
        return parent == Handles.NONE ? roster.count() : 0;
    }

    @Override
    public long[] children(long parent, int offset, int limit) {
        long[] page = new long[Math.max(0, Math.min(limit, childCount(parent) - offset))];
        int slot = page.length == 0 ? -1 : roster.atRank(offset);
        for (int i = 0; i < page.length; i++) {
            page[i] = roster.handle(slot);
            slot = roster.next(slot + 1);
        }
        return page;
    }

    @Override
    public int indexOf(long entity) {
        return roster.rank(Handles.index(entity));
    }

    @Override
    public void move(long entity, long parent, int index) {
        if (parent != Handles.NONE) {
            throw new EcsException(
                    EcsException.Reason.UNSUPPORTED,
                    adapter.engine() + " has no hierarchy, so no entity can go under " + Handles.text(parent));
        }
    }

    @Override
    public @Nullable String name(long entity) {
        int slot = Handles.index(entity);
        String tag = adapter.name(slot);
        String own = tag != null ? tag : EntityLabels.of(adapter.components(slot));
        String given = roster.name(slot);
        if (given != null && given.equals(own)) {
            // An undo, a copy or a graft passed the generated label as a name. The label keeps tracking the components.
            roster.rename(slot, null);
        }
        return given != null ? given : own;
    }

    @Override
    public void rename(long entity, @Nullable String name) {
        roster.rename(Handles.index(entity), name);
    }

    @Override
    public boolean hasUniqueNames() {
        return false;
    }

    @Override
    public long[] named(long parent, String name) {
        return IntStream.iterate(
                        parent == Handles.NONE ? roster.next(0) : -1, slot -> slot >= 0, slot -> roster.next(slot + 1))
                .mapToLong(roster::handle)
                .filter(entity -> name.equals(name(entity)))
                .toArray();
    }
}
