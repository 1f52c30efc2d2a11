package dev.espalier.ecs;

import dev.espalier.ecs.internal.access.DisabledSubtrees;
import dev.espalier.ecs.internal.access.HierarchyAccess;
import dev.espalier.ecs.internal.access.WorldLookup;
import dev.espalier.ecs.internal.core.hierarchy.EntityTree;
import dev.espalier.ecs.internal.core.world.LocalWorld;
import dev.espalier.reflect.annotation.Opaque;
import dev.espalier.reflect.internal.values.HandleBits;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A world's ordered, single-parent tree of entities, and their names. Nothing here recurses, so depth has no limit.
 * Every list is an immutable snapshot, and every entity given must be alive.
 *
 * <p>The roots that were given a position by {@link #reorder}, a load or the editor come first; the others follow in
 * slot order, which is why an entity that uses no hierarchy pays nothing for it.
 */
@Opaque
public final class Hierarchy {
    private final LocalWorld world;
    private final EntityTree tree;

    Hierarchy(LocalWorld world) {
        this.world = world;
        tree = world.tree();
    }

    /** Makes {@code child} the last child of {@code parent}. Refuses a cycle. Under a disabled parent it is disabled. */
    public void adopt(Entity parent, Entity child) {
        adopt(parent, child, HierarchyAccess.LAST);
    }

    /** Moves {@code child} to this index under {@code parent}, or last if there are fewer. Refuses a cycle. */
    public void adopt(Entity parent, Entity child, int index) {
        if (world.stores().isDisabled(child.index()) || world.stores().isDisabled(parent.index())) {
            moveWithState(child, () -> tree.move(child.bits(), alive(parent), index));
        } else {
            tree.move(child.bits(), alive(parent), index);
        }
    }

    /** Makes an entity a root. */
    public void orphan(Entity child) {
        if (world.stores().isDisabled(child.index())) {
            moveWithState(child, () -> tree.orphan(child.bits()));
        } else {
            tree.orphan(child.bits());
        }
    }

    private void moveWithState(Entity child, Runnable move) {
        world.signals().together(() -> DisabledSubtrees.direct(world).move(child.bits(), move));
    }

    /** Moves an entity to this index among its siblings, or last if there are fewer. */
    public void reorder(Entity entity, int index) {
        tree.move(entity.bits(), tree.parent(entity.bits()), index);
    }

    /** The parent, or null for a root. */
    public @Nullable Entity parent(Entity entity) {
        return Entity.orNull(tree.parent(entity.bits()));
    }

    /** The entity's index among its siblings. */
    public int indexOf(Entity entity) {
        return tree.indexOf(entity.bits());
    }

    public int childCount(Entity parent) {
        return tree.childCount(alive(parent));
    }

    public List<Entity> children(Entity parent) {
        return entities(tree.children(alive(parent), 0, Integer.MAX_VALUE));
    }

    /** The entities below this one: each parent before its children, siblings in order. */
    public List<Entity> descendants(Entity entity) {
        List<Entity> all = entities(WorldLookup.subtrees(tree, alive(entity)));
        return all.subList(1, all.size());
    }

    /** The entities above this one, nearest first. */
    public List<Entity> ancestors(Entity entity) {
        List<Entity> found = new ArrayList<>();
        for (Entity above = parent(entity); above != null; above = parent(above)) {
            found.add(above);
        }
        return List.copyOf(found);
    }

    public List<Entity> roots() {
        return entities(tree.children(HandleBits.NONE, 0, Integer.MAX_VALUE));
    }

    /** The root above an entity, or the entity if it is one. */
    public Entity root(Entity entity) {
        List<Entity> above = ancestors(entity);
        return above.isEmpty() ? entity : above.get(above.size() - 1);
    }

    /** The number of ancestors. */
    public int depth(Entity entity) {
        return ancestors(entity).size();
    }

    public @Nullable String name(Entity entity) {
        return tree.name(entity.bits());
    }

    /** Names an entity, or removes its name if given null. Siblings may share a name unless the world refuses that. */
    public void rename(Entity entity, @Nullable String name) {
        tree.rename(entity.bits(), name);
    }

    /**
     * The entity at a path of names from the roots, such as {@code player/camera}, or null if there is none. Refuses if
     * there are several. A backslash takes the next character literally.
     */
    public @Nullable Entity find(String path) {
        return Entity.orNull(WorldLookup.atPath(tree, HandleBits.NONE, path));
    }

    /** As {@link #find(String)}, but below an entity, unless the path starts with {@code /}. */
    public @Nullable Entity find(Entity from, String path) {
        return Entity.orNull(WorldLookup.atPath(tree, alive(from), path));
    }

    /** The names from the root down, as {@code /Level/Hero}. An entity with no name appears in it as its handle. */
    public String path(Entity entity) {
        return WorldLookup.path(tree, alive(entity));
    }

    /** Internally 0 means the roots, but it is an error when a caller passes it. */
    private long alive(Entity entity) {
        tree.name(entity.bits());
        return entity.bits();
    }

    private static List<Entity> entities(long[] handles) {
        return Arrays.stream(handles).mapToObj(Entity::of).toList();
    }
}
