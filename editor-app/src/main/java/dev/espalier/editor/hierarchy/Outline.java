package dev.espalier.editor.hierarchy;

import dev.espalier.editor.paging.EntityRows;
import org.jspecify.annotations.Nullable;

/** The source of the hierarchy's rows: the tree, or the results of a search. */
interface Outline extends EntityRows {
    /** Null for a row that is not loaded. */
    @Nullable
    Line line(int row);

    boolean isLoaded();

    /** Follows these rows, and no others. */
    void show(int from, int to);

    /** Stops following the world. */
    void pause();

    @Override
    default @Nullable String entityAt(int row) {
        Line line = line(row);
        return line == null ? null : line.entity();
    }
}
