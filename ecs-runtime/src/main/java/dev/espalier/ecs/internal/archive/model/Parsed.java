package dev.espalier.ecs.internal.archive.model;

import dev.espalier.reflect.value.FieldPath;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** A parsed archive, with the details that belong to its file.
 *
 * @param scene gives a scene's bytes again, with its prefab files inside them; null for a pack
 */
public record Parsed(
        Archive archive,
        String format,
        int version,
        Places places,
        @Nullable Supplier<byte[]> scene) {
    /** Creates one that is not a scene, or that no longer matches the scene that was read. */
    public Parsed(Archive archive, String format, int version, Places places) {
        this(archive, format, version, places, null);
    }

    /** Finds the positions of values in the file. */
    public interface Places {
        Places NONE = (table, cell, path) -> Problems.Position.UNKNOWN;

        /** The position of this part of a component, or else of the nearest enclosing value. */
        Problems.Position of(Table table, int cell, FieldPath path);
    }
}
