package dev.espalier.inspector.internal.engines.common;

import dev.espalier.ecs.error.EcsException;
import dev.espalier.ecs.internal.access.HierarchyAccess;
import dev.espalier.reflect.internal.values.HandleBits;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * The hierarchy of an engine that has none: every entity is a root, in slot order. An entity's name is an assigned
 * name, a tag or a generated label.
 */
record FlatHierarchy(EngineAdapter adapter, ForeignEntityTable entityTable, EntityLabels labels)
        implements HierarchyAccess {
    FlatHierarchy(EngineAdapter adapter, ForeignEntityTable entityTable) {
        this(adapter, entityTable, new EntityLabels());
    }

    @Override
    public long parent(long entity) {
        return HandleBits.NONE;
    }

    @Override
    public int childCount(long parent) {
        return parent == HandleBits.NONE ? entityTable.count() : 0;
    }

    @Override
    public long[] children(long parent, int offset, int limit) {
        long[] page = new long[Math.max(0, Math.min(limit, childCount(parent) - offset))];
        int slot = page.length == 0 ? -1 : entityTable.atRank(offset);
        for (int i = 0; i < page.length; i++) {
            page[i] = entityTable.handle(slot);
            slot = entityTable.next(slot + 1);
        }
        return page;
    }

    @Override
    public int indexOf(long entity) {
        return entityTable.rank(HandleBits.index(entity));
    }

    @Override
    public void move(long entity, long parent, int index) {
        if (parent != HandleBits.NONE) {
            throw new EcsException(
                    EcsException.Reason.UNSUPPORTED,
                    adapter.engine() + " has no hierarchy, so no entity can go under " + HandleBits.text(parent));
        }
    }

    @Override
    public @Nullable String name(long entity) {
        int slot = HandleBits.index(entity);
        String tag = adapter.name(slot);
        String own = tag != null ? tag : labels.of(adapter.components(slot));
        String given = entityTable.name(slot);
        if (given != null && given.equals(own)) {
            // An undo, a copy or a graft passed the generated label as a name. The label keeps tracking the components.
            entityTable.rename(slot, null);
        }
        return given != null ? given : own;
    }

    @Override
    public void rename(long entity, @Nullable String name) {
        entityTable.rename(HandleBits.index(entity), name);
    }

    @Override
    public boolean hasUniqueNames() {
        return false;
    }

    @Override
    public long[] named(long parent, String name) {
        return IntStream.iterate(
                        parent == HandleBits.NONE ? entityTable.next(0) : -1,
                        slot -> slot >= 0,
                        slot -> entityTable.next(slot + 1))
                .mapToLong(entityTable::handle)
                .filter(entity -> name.equals(name(entity)))
                .toArray();
    }
}
