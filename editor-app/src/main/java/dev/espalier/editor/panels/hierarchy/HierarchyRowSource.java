package dev.espalier.editor.panels.hierarchy;

import dev.espalier.editor.ui.paging.PagedEntityList;
import org.jspecify.annotations.Nullable;

/** The source of the hierarchy's rows: the tree, or the results of a search. */
interface HierarchyRowSource extends PagedEntityList {
    /** Null for a row that is not loaded. */
    @Nullable
    HierarchyRow line(int row);

    boolean isLoaded();

    /** Follows these rows, and no others. */
    void show(int from, int to);

    /** Stops following the world. */
    void pause();

    @Override
    default @Nullable String entityAt(int row) {
        HierarchyRow line = line(row);
        return line == null ? null : line.entity();
    }
}
