package dev.espalier.inspector.internal.gdx.entities;

import dev.espalier.ecs.error.EcsException;
import dev.espalier.ecs.internal.access.HierarchyAccess;
import dev.espalier.reflect.internal.values.HandleBits;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * The game's own hierarchy. A parent's children are read again after the game's code has run, and only if someone asks
 * for them. Moves and names reach the game at once, and a rollback reverses them. A delete waits for the commit.
 */
public final class GdxHierarchy implements HierarchyAccess {
    private final GdxEntityIndex index;

    public GdxHierarchy(GdxEntityIndex index) {
        this.index = index;
    }

    private GdxEntity entity(long handle) {
        return index.at(HandleBits.index(handle));
    }

    private long handle(@Nullable GdxEntity entity) {
        return entity == null ? HandleBits.NONE : index.table.handle(entity.slot);
    }

    private @Nullable GdxEntity parentOf(GdxEntity entity) {
        return entity.unplaced ? null : index.find(entity.root().parentOf(entity.object()));
    }

    /** Null stands for the roots. */
    private List<GdxEntity> childrenOf(@Nullable GdxEntity parent) {
        if (parent == null) {
            return index.roots().stream()
                    .map(root -> index.find(root.top()))
                    .filter(Objects::nonNull)
                    .toList();
        }
        if (parent.childrenVersion != index.version()) {
            parent.childrenVersion = index.version();
            readChildren(parent);
        }
        return parent.children;
    }

    private void readChildren(GdxEntity parent) {
        List<GdxEntity> children = parent.children;
        int[] count = {0};
        parent.root().eachChild(parent.object(), object -> {
            int at = count[0];
            // Most children are where they were, which spares the look-up.
            GdxEntity child =
                    at < children.size() && children.get(at).object == object ? children.get(at) : index.find(object);
            if (child != null && !child.unplaced) {
                child.position = count[0]++;
                if (at < children.size()) {
                    children.set(at, child);
                } else {
                    children.add(child);
                }
            }
        });
        children.subList(count[0], children.size()).clear();
    }

    private List<GdxEntity> childrenOf(long parent) {
        return childrenOf(parent == HandleBits.NONE ? null : entity(parent));
    }

    @Override
    public long parent(long entity) {
        return handle(parentOf(entity(entity)));
    }

    @Override
    public int childCount(long parent) {
        return childrenOf(parent).size();
    }

    @Override
    public long[] children(long parent, int offset, int limit) {
        List<GdxEntity> all = childrenOf(parent);
        long[] page = new long[Math.max(0, Math.min(limit, all.size() - offset))];
        for (int i = 0; i < page.length; i++) {
            page[i] = handle(all.get(offset + i));
        }
        return page;
    }

    @Override
    public int indexOf(long handle) {
        GdxEntity entity = entity(handle);
        return Math.max(0, positionIn(childrenOf(parentOf(entity)), entity));
    }

    private static int positionIn(List<GdxEntity> siblings, GdxEntity entity) {
        return entity.position < siblings.size() && siblings.get(entity.position) == entity
                ? entity.position
                : siblings.indexOf(entity);
    }

    @Override
    public void move(long handle, long parentHandle, int position) {
        GdxEntity entity = entity(handle);
        if (entity.isTop()) {
            throw GdxRoot.refusal(name(handle) + " cannot be moved: the game decides when it is drawn or stepped");
        }
        index.noteEdit();
        if (parentHandle == HandleBits.NONE) {
            if (!entity.withdrawn) {
                throw GdxRoot.refusal(name(handle) + " cannot be without a parent in a libGDX game; move it under"
                        + " another, or delete it with its parent");
            }
            // A restore is being rolled back.
            unplace(entity);
            entity.root().move(entity, null, null);
            return;
        }
        GdxEntity parent = entity(parentHandle);
        for (GdxEntity above = parent; above != null; above = parentOf(above)) {
            if (above == entity) {
                throw new EcsException(EcsException.Reason.CYCLE, name(handle) + " cannot go under itself");
            }
        }
        GdxEntity oldParent = parentOf(entity);
        List<GdxEntity> oldSiblings = oldParent == null ? new ArrayList<>() : childrenOf(oldParent);
        List<GdxEntity> siblings = childrenOf(parent);
        int own = oldParent == parent ? positionIn(siblings, entity) : -1;
        int at = Math.max(0, Math.min(position, siblings.size() - (own < 0 ? 0 : 1)));
        int next = own >= 0 && own <= at ? at + 1 : at;
        entity.root()
                .move(
                        entity,
                        parent.object(),
                        next < siblings.size() ? siblings.get(next).object() : null);
        remove(oldSiblings, entity);
        siblings.add(at, entity);
        number(siblings, at);
        entity.unplaced = false;
    }

    /** Takes an entity that is being deleted out of the hierarchy. */
    public void beforeDelete(int slot) {
        GdxEntity entity = index.at(slot);
        noteLabel(entity);
        unplace(entity);
    }

    private void unplace(GdxEntity entity) {
        GdxEntity parent = parentOf(entity);
        if (parent != null) {
            remove(childrenOf(parent), entity);
        }
        entity.unplaced = true;
    }

    private static void remove(List<GdxEntity> siblings, GdxEntity entity) {
        int position = positionIn(siblings, entity);
        if (position >= 0) {
            siblings.remove(position);
            number(siblings, position);
        }
    }

    private static void number(List<GdxEntity> siblings, int from) {
        for (int i = from; i < siblings.size(); i++) {
            siblings.get(i).position = i;
        }
    }

    private static @Nullable String ownName(GdxEntity entity) {
        return entity.givenName != null ? entity.givenName : entity.root().nameOf(entity.object());
    }

    private static void noteLabel(GdxEntity entity) {
        if (ownName(entity) == null) {
            entity.formerLabel = entity.root().labelOf(entity.object());
        }
    }

    @Override
    public String name(long handle) {
        GdxEntity entity = entity(handle);
        String own = ownName(entity);
        return own != null ? own : entity.root().labelOf(entity.object());
    }

    @Override
    public void rename(long handle, @Nullable String name) {
        GdxEntity entity = entity(handle);
        if (Objects.equals(name, ownName(entity))) {
            return;
        }
        if (!entity.withdrawn) {
            noteLabel(entity);
        }
        String own = Objects.equals(name, entity.formerLabel) ? null : name;
        if (!entity.root().rename(entity.object(), own)) {
            entity.givenName = own;
        }
    }

    @Override
    public boolean hasUniqueNames() {
        return false;
    }

    @Override
    public long[] named(long parent, String name) {
        return childrenOf(parent).stream()
                .mapToLong(this::handle)
                .filter(child -> name.equals(name(child)))
                .toArray();
    }
}
