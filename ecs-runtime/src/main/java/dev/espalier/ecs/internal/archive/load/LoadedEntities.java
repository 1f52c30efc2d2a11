package dev.espalier.ecs.internal.archive.load;

import dev.espalier.ecs.internal.archive.model.ArchiveRows;
import java.util.stream.IntStream;

/**
 * The entities that a load added.
 *
 * @param handles by row of the archive, the entity in the world
 */
@SuppressWarnings("ArrayRecordComponent") // Bulk data that is handed over, never compared.
public record LoadedEntities(ArchiveRows rows, long[] handles) {

    /** The entities that had no parent in the archive, in order. */
    public long[] roots() {
        return IntStream.range(0, handles.length)
                .filter(row -> rows.parents()[row] == 0)
                .mapToLong(row -> handles[row])
                .toArray();
    }
}
