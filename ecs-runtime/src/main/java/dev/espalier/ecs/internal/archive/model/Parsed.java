package dev.espalier.ecs.internal.archive.model;

import dev.espalier.reflect.value.FieldPath;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** An archive as a reader gives it, with what only its file knows.
 *
 * @param scene gives a scene's bytes again, with its prefab files inside them; null for a pack
 */
public record Parsed(
        Archive archive,
        String format,
        int version,
        Places places,
        @Nullable Supplier<byte[]> scene) {
    /** One that is no scene, or no longer the scene that was read. */
    public Parsed(Archive archive, String format, int version, Places places) {
        this(archive, format, version, places, null);
    }

    /** Finds values again in the file. */
    public interface Places {
        Places NONE = (table, cell, path) -> Problems.Position.UNKNOWN;

        /** Where this part of a component is, or the nearest thing around it. */
        Problems.Position of(Table table, int cell, FieldPath path);
    }
}
