package dev.espalier.editor.panels.hierarchy;

import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * The place in the hierarchy where dragged entities would be dropped.
 *
 * @param row the row to mark
 * @param depth the depth that they would have
 * @param gap as {@link EntityMovePlanner#to} counts gaps
 * @param refused whether that is inside one of the dragged entities
 */
record HierarchyDropTarget(
        Zone zone, int row, int depth, @Nullable String parent, int gap, boolean refused) {
    private static final double EDGE = 0.25;

    /** The part of a row that the pointer is on. */
    enum Zone {
        BEFORE,
        INTO,
        AFTER
    }

    /** The drop at a position in rows; null while that row is not loaded. */
    static @Nullable HierarchyDropTarget at(HierarchyTree tree, double position, Predicate<String> dragged) {
        if (position >= tree.size()) {
            return new HierarchyDropTarget(Zone.AFTER, tree.size() - 1, 0, null, EntityMovePlanner.END, false);
        }
        int row = (int) Math.max(0, position);
        HierarchyRow line = tree.line(row);
        if (line == null) {
            return null;
        }
        boolean within = false;
        for (HierarchyBranch above = line.under(); above != null; above = above.parent) {
            within |= above.entity != null && dragged.test(above.entity);
        }
        boolean withinOrSelf = within || dragged.test(line.entity());
        double part = position - row;
        if (part < EDGE) {
            return new HierarchyDropTarget(Zone.BEFORE, row, line.depth(), line.parent(), line.index(), within);
        }
        if (part <= 1 - EDGE) {
            return new HierarchyDropTarget(
                    Zone.INTO, row, line.depth() + 1, line.entity(), EntityMovePlanner.END, withinOrSelf);
        }
        // The gap below an unfolded row is the one above its first child.
        return line.unfolded() && line.children() > 0
                ? new HierarchyDropTarget(Zone.AFTER, row, line.depth() + 1, line.entity(), 0, withinOrSelf)
                : new HierarchyDropTarget(Zone.AFTER, row, line.depth(), line.parent(), line.index() + 1, within);
    }
}
