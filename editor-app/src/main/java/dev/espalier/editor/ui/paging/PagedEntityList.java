package dev.espalier.editor.ui.paging;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** A list with an entity in each row, of which only some are loaded. */
public interface PagedEntityList {
    int size();

    /** Null for a row that is not loaded. */
    @Nullable
    String entityAt(int row);

    /** The row of an entity, or -1 if it is not loaded. */
    int rowOf(String entity);

    /** Where to fetch these rows from, in order. */
    List<RowSpan> spans(int from, int to);
}
