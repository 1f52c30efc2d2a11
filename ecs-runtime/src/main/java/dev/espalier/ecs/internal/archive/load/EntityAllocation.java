package dev.espalier.ecs.internal.archive.load;

import dev.espalier.ecs.internal.access.EntityAccess;
import dev.espalier.ecs.internal.access.HierarchyAccess;
import dev.espalier.ecs.internal.access.SlotTable;
import dev.espalier.ecs.internal.access.WorldAccess;
import dev.espalier.ecs.internal.archive.model.Archive;
import dev.espalier.ecs.internal.archive.model.ArchiveRows;
import dev.espalier.ecs.internal.archive.model.HandleIndex;
import dev.espalier.reflect.internal.values.HandleBits;
import java.util.Arrays;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Creates the entities of one load, places them in the hierarchy, and can roll all of that back. */
final class EntityAllocation {
    private final EntityAccess entities;
    private final HierarchyAccess tree;
    private final ArchiveRows rows;
    private final long[] outside;
    private final LoadPlan plan;

    /** By link, the handle in the world, or 0. */
    final long[] targets;

    /** The fresh entities from index 1, oldest first. */
    private long[] fresh = {};

    private int created;
    private @Nullable Runnable oldSlots;
    private boolean arranged;

    EntityAllocation(WorldAccess world, Archive archive, LoadPlan plan) {
        this.entities = world.entities();
        this.tree = world.tree();
        this.rows = archive.rows();
        this.outside = archive.links().outside();
        this.plan = plan;
        this.targets = new long[1 + rows.count() + outside.length];
    }

    void create() {
        long[] handles = rows.handles();
        boolean exact = plan.mode() == LoadPlan.Mode.UNPACK && handles != null;
        if (handles != null && exact) {
            SlotTable slots = rows.slots();
            oldSlots = entities.loadSlots(slots != null ? slots : slotsFor(handles));
            System.arraycopy(handles, 0, targets, 1, handles.length);
        } else {
            createFresh();
        }
        if (plan.keepOutside() || (exact && rows.slots() != null)) {
            System.arraycopy(outside, 0, targets, 1 + rows.count(), outside.length);
        }
    }

    private void createFresh() {
        fresh = targets;
        boolean rising = true;
        for (int count = rows.count(); created < count; created++) {
            targets[created + 1] = entities.create();
            rising &= HandleBits.index(targets[created + 1]) >= HandleBits.index(targets[created]);
        }
        if (!rising) {
            // Free slots come in any order. Assigning them to rows in slot order leaves few roots to be moved.
            fresh = targets.clone();
            System.arraycopy(HandleIndex.bySlot(Arrays.copyOfRange(fresh, 1, created + 1)), 0, targets, 1, created);
        }
    }

    /** Returns an allocator state in which only these handles are alive, for a pack of part of a world. */
    private static SlotTable slotsFor(long[] handles) {
        int[] generations =
                new int[Arrays.stream(handles).mapToInt(HandleBits::index).max().orElse(-1) + 1];
        Arrays.stream(handles).forEach(handle -> generations[HandleBits.index(handle)] = HandleBits.generation(handle));
        int[] free = IntStream.iterate(generations.length - 1, slot -> slot >= 0, slot -> slot - 1)
                .filter(slot -> generations[slot] == 0)
                .toArray();
        Arrays.stream(free).forEach(slot -> generations[slot] = 1);
        return new SlotTable(generations, free);
    }

    /** Gives every entity its parent, its place among its siblings and its name. */
    void arrange() {
        arranged = true;
        // From the top down, each entity moves while it has no children, so no move needs a cycle check.
        if (rows.hasParentsFirst()) {
            for (int row = 0; row < rows.count(); row++) {
                place(row);
            }
        } else {
            Arrays.stream(rows.preorder()).forEach(this::place);
        }
        if (plan.parent() == HandleBits.NONE && !rootsAreLast()) {
            orderRoots(IntStream.range(0, rows.count())
                    .filter(row -> rows.parents()[row] == 0)
                    .mapToLong(row -> targets[row + 1])
                    .toArray());
        }
    }

    private void place(int row) {
        int link = rows.parents()[row];
        long parent = link == 0 ? plan.parent() : targets[link];
        if (parent != HandleBits.NONE) {
            tree.move(targets[row + 1], parent, HierarchyAccess.LAST);
        }
        if (rows.names()[row] != null) {
            tree.rename(targets[row + 1], rows.names()[row]);
        }
    }

    /** New roots are in slot order. If the rows are too, only the place of the first needs checking. */
    private boolean rootsAreLast() {
        int[] parents = rows.parents();
        int count = 0;
        int slot = -1;
        long first = HandleBits.NONE;
        for (int row = 0; row < parents.length; row++) {
            if (parents[row] == 0) {
                if (HandleBits.index(targets[row + 1]) < slot) {
                    return false;
                }
                slot = HandleBits.index(targets[row + 1]);
                first = count++ == 0 ? targets[row + 1] : first;
            }
        }
        return count == 0 || tree.indexOf(first) == tree.childCount(HandleBits.NONE) - count;
    }

    /** Makes these the last roots, in this order. New entities start in slot order, which is usually right. */
    private void orderRoots(long[] roots) {
        int others = tree.childCount(HandleBits.NONE) - roots.length;
        long[] now = tree.children(HandleBits.NONE, others, roots.length);
        // Trailing roots that are already in order stay. With no other roots, the rest can all move ahead of them.
        int settled = roots.length;
        for (int at = now.length - 1; at >= 0 && settled > 0; at--) {
            if (now[at] == roots[settled - 1]) {
                settled--;
            } else if (others > 0) {
                break;
            }
        }
        // Last first, since a move to the very end must look at every root that has not been given a place yet.
        for (int i = settled - 1; i >= 0; i--) {
            tree.move(roots[i], HandleBits.NONE, others == 0 ? 0 : others + i);
        }
    }

    /** Restores the world's entities, and the handles that it allocates next, to their state before {@link #create}. */
    void undo() {
        if (oldSlots != null) {
            oldSlots.run();
            return;
        }
        // Names are cleared first: a child becomes a root for a moment, and a world may refuse a repeated name there.
        for (int i = 1; arranged && i <= created; i++) {
            tree.rename(fresh[i], null);
        }
        for (int i = created; i > 0; i--) {
            for (long child : tree.children(fresh[i], 0, tree.childCount(fresh[i]))) {
                tree.move(child, HandleBits.NONE, HierarchyAccess.LAST);
            }
            entities.uncreate(fresh[i]);
        }
    }
}
