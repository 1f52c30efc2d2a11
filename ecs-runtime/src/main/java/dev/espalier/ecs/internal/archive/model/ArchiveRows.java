package dev.espalier.ecs.internal.archive.model;

import dev.espalier.ecs.internal.access.EntityOrigin;
import dev.espalier.ecs.internal.access.SlotTable;
import dev.espalier.ecs.internal.core.hierarchy.ParentLinks;
import dev.espalier.reflect.internal.values.HandleBits;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * An archive's entities. Siblings are in row order.
 *
 * @param parents by row, the parent's link: its row plus one, or 0 for a root
 * @param loads those that the origins name, oldest first
 * @param handles by row; null in a scene
 * @param slots the allocator's state, if the archive holds a whole world with its handles
 */
@SuppressWarnings("ArrayRecordComponent") // Bulk data that is handed over, never compared.
public record ArchiveRows(
        int[] parents,
        @Nullable String[] names,
        @Nullable EntityOrigin[] origins,
        List<EntityOrigin.Load> loads,
        long @Nullable [] handles,
        @Nullable SlotTable slots) {

    public int count() {
        return parents.length;
    }

    /** Whether every parent's row is before those of its children, as in any file that was written here. */
    public boolean hasParentsFirst() {
        for (int row = 0; row < parents.length; row++) {
            if (parents[row] > row) {
                return false;
            }
        }
        return true;
    }

    /** The rows with parents before children and siblings in order. Rows in or below a parent cycle are left out. */
    public int[] preorder() {
        return ParentLinks.preorder(parents);
    }

    /** Describes a row for a message, by its name, and its id or else its handle. */
    public String describe(int row) {
        EntityOrigin origin = origins[row];
        String key = origin != null ? origin.id() : handles != null ? HandleBits.text(handles[row]) : "#" + (row + 1);
        return names[row] == null ? key : names[row] + " (" + key + ")";
    }
}
