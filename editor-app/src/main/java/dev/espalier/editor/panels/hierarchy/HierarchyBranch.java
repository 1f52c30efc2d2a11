package dev.espalier.editor.panels.hierarchy;

import dev.espalier.ecs.internal.inspect.protocol.ReadMessages.ChildRow;
import dev.espalier.ecs.internal.inspect.protocol.ReadMessages.WorldChildren;
import dev.espalier.editor.document.session.WorldSession;
import dev.espalier.editor.ui.paging.PageWindow;
import dev.espalier.inspector.internal.client.RpcException;
import java.util.TreeMap;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** An unfolded entity, or the roots. It knows how many children it has, and which of them are unfolded in turn. */
final class HierarchyBranch {
    final @Nullable String entity;
    final PageWindow<ChildRow> window;

    /** The unfolded children, by their last known index. */
    final TreeMap<Integer, HierarchyBranch> open = new TreeMap<>();

    @Nullable
    HierarchyBranch parent;

    int index;

    /** The last known number of children. */
    int count;

    /** The number of rows below this one, at every depth. */
    int height;

    HierarchyBranch(
            WorldSession session,
            @Nullable String entity,
            Consumer<HierarchyBranch> changed,
            Consumer<RpcException> errors) {
        this.entity = entity;
        window = new PageWindow<>(
                session,
                (offset, limit) -> new WorldChildren(entity, offset, limit),
                () -> changed.accept(this),
                errors);
    }

    /** The depth of the children's rows. */
    int depth() {
        int depth = 0;
        for (HierarchyBranch at = parent; at != null; at = at.parent) {
            depth++;
        }
        return depth;
    }

    void detach() {
        if (parent != null) {
            parent.open.remove(index);
            parent = null;
        }
    }

    void attach(HierarchyBranch to, int at) {
        detach();
        HierarchyBranch displaced = to.open.put(at, this);
        if (displaced != null) {
            displaced.parent = null;
        }
        parent = to;
        index = at;
    }

    /** The row of a child, counted from the first child's. */
    int rowOf(int child) {
        int row = child;
        for (HierarchyBranch above : open.headMap(child).values()) {
            row += above.height;
        }
        return row;
    }

    /** The child that is at this row, or whose descendant is. */
    int childAt(int row) {
        int skipped = 0;
        for (HierarchyBranch child : open.values()) {
            if (row - skipped <= child.index + child.height) {
                return Math.min(row - skipped, child.index);
            }
            skipped += child.height;
        }
        return row - skipped;
    }
}
