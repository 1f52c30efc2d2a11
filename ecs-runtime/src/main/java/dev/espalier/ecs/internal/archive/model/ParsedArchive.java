package dev.espalier.ecs.internal.archive.model;

import dev.espalier.reflect.value.FieldPath;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** A parsed archive, with the details that belong to its file.
 *
 * @param scene gives a scene's bytes again, with its prefab files inside them; null for a pack
 */
public record ParsedArchive(
        Archive archive,
        String format,
        int version,
        PositionFinder places,
        @Nullable Supplier<byte[]> scene) {
    /** Creates one that is not a scene, or that no longer matches the scene that was read. */
    public ParsedArchive(Archive archive, String format, int version, PositionFinder places) {
        this(archive, format, version, places, null);
    }

    /** Finds the positions of values in the file. */
    public interface PositionFinder {
        PositionFinder NONE = (table, cell, path) -> ProblemCollector.Position.UNKNOWN;

        /** The position of this part of a component, or else of the nearest enclosing value. */
        ProblemCollector.Position of(ComponentTable table, int cell, FieldPath path);
    }
}
