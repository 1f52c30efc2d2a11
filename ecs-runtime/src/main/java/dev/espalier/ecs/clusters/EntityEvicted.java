package dev.espalier.ecs.clusters;

import dev.espalier.ecs.Entity;
import dev.espalier.reflect.annotation.Hidden;
import dev.espalier.reflect.annotation.Tooltip;
import org.jspecify.annotations.Nullable;

/**
 * Marks an unloaded entity whose components are only in a file. It maps that file's handles to the current entities, so
 * the file still fits after the world has been through a scene or a graft.
 *
 * @param savedAs the handles in the file: the entity's own, and then that of each link
 * @param links the entities that its components refer to
 */
@Tooltip("This entity's components are in a file that the game wrote")
@SuppressWarnings("ArrayRecordComponent") // There is one for each evicted entity, so it has to be small.
record EntityEvicted(
        @Hidden long[] savedAs, @Hidden @Nullable Entity[] links) {
    EntityEvicted {
        savedAs = savedAs == null ? new long[0] : savedAs;
        links = links == null ? new Entity[0] : links;
    }
}
