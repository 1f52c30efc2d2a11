package dev.espalier.editor.assets;

import dev.espalier.ecs.internal.archive.model.FileLinks;
import dev.espalier.reflect.value.FieldPath;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.Optional;

/**
 * One link in a scene or a tileset.
 *
 * @param place where its string is in the file's JSON
 * @param id the entity's, or the empty string for a global
 * @param entity that entity's name, or else its id
 * @param component the empty string for the prefab of an instance
 * @param field the component and the path in it
 */
public record Usage(
        Path holder, FieldPath place, String link, String id, String entity, String component, String field) {

    /** The file that it leads to; none for a URL, an absolute path or no path at all. */
    public Optional<Path> target() {
        return targetFrom(holder);
    }

    Optional<Path> targetFrom(Path file) {
        try {
            return link.isEmpty() || FileLinks.isAbsolute(link)
                    ? Optional.empty()
                    : Optional.of(file.resolveSibling(link.replace('\\', '/')).normalize());
        } catch (InvalidPathException noSuchName) {
            return Optional.empty();
        }
    }
}
