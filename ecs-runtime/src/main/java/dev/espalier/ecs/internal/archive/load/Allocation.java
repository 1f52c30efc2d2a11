package dev.espalier.ecs.internal.archive.load;

import dev.espalier.ecs.internal.access.EntityAccess;
import dev.espalier.ecs.internal.access.SlotTable;
import dev.espalier.ecs.internal.access.TreeAccess;
import dev.espalier.ecs.internal.access.WorldAccess;
import dev.espalier.ecs.internal.archive.model.Archive;
import dev.espalier.ecs.internal.archive.model.Rows;
import dev.espalier.reflect.internal.tree.Handles;
import java.util.Arrays;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** The entities of one load: their handles, their places in the hierarchy, and the way to take them all back. */
final class Allocation {
    private final EntityAccess entities;
    private final TreeAccess tree;
    private final Rows rows;
    private final long[] outside;
    private final Plan plan;

    /** By link, the handle in the world, or 0. */
    final long[] targets;

    private int created;
    private @Nullable Runnable oldSlots;
    private boolean arranged;

    Allocation(WorldAccess world, Archive archive, Plan plan) {
        this.entities = world.entities();
        this.tree = world.tree();
        this.rows = archive.rows();
        this.outside = archive.links().outside();
        this.plan = plan;
        this.targets = new long[1 + rows.count() + outside.length];
    }

    void create() {
        long[] handles = rows.handles();
        boolean exact = plan.way() == Plan.Way.UNPACK && handles != null;
        if (handles != null && exact) {
            SlotTable slots = rows.slots();
            oldSlots = entities.loadSlots(slots != null ? slots : slotsFor(handles));
            System.arraycopy(handles, 0, targets, 1, handles.length);
        } else {
            for (; created < rows.count(); created++) {
                targets[created + 1] = entities.create();
            }
        }
        if (plan.keepOutside() || (exact && rows.slots() != null)) {
            System.arraycopy(outside, 0, targets, 1 + rows.count(), outside.length);
        }
    }

    /** An allocator in which just these are alive, for a pack of part of a world. */
    private static SlotTable slotsFor(long[] handles) {
        int[] generations =
                new int[Arrays.stream(handles).mapToInt(Handles::index).max().orElse(-1) + 1];
        Arrays.stream(handles).forEach(handle -> generations[Handles.index(handle)] = Handles.generation(handle));
        int[] free = IntStream.iterate(generations.length - 1, slot -> slot >= 0, slot -> slot - 1)
                .filter(slot -> generations[slot] == 0)
                .toArray();
        Arrays.stream(free).forEach(slot -> generations[slot] = 1);
        return new SlotTable(generations, free);
    }

    /** Gives every entity its parent, its place among its siblings and its name. */
    void arrange() {
        arranged = true;
        boolean rootsInPlace = plan.parent() == Handles.NONE && (oldSlots == null || rootsAreInSlotOrder());
        // From the top down, each entity moves while it has no children, so no move has a cycle to look for.
        for (int row : rows.preorder()) {
            int parent = rows.parents()[row];
            if (parent != 0 || !rootsInPlace) {
                tree.move(targets[row + 1], parent == 0 ? plan.parent() : targets[parent], TreeAccess.LAST);
            }
            if (rows.names()[row] != null) {
                tree.rename(targets[row + 1], rows.names()[row]);
            }
        }
    }

    private boolean rootsAreInSlotOrder() {
        int previous = -1;
        for (int row = 0; row < rows.count(); row++) {
            if (rows.parents()[row] == 0) {
                if (Handles.index(targets[row + 1]) < previous) {
                    return false;
                }
                previous = Handles.index(targets[row + 1]);
            }
        }
        return true;
    }

    /** Leaves the world's entities, and the handles that it gives next, as they were before {@link #create}. */
    void undo() {
        if (oldSlots != null) {
            oldSlots.run();
            return;
        }
        for (int link = 1; arranged && link <= created; link++) {
            tree.rename(targets[link], null);
            tree.move(targets[link], Handles.NONE, TreeAccess.LAST);
        }
        for (int link = created; link > 0; link--) {
            entities.uncreate(targets[link]);
        }
    }
}
