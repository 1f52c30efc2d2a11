package dev.espalier.editor.panels.assets;

import dev.espalier.ecs.internal.archive.model.FileLinks;
import dev.espalier.reflect.internal.values.LinkTarget;
import dev.espalier.reflect.value.FieldPath;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * One link in a scene or a tileset.
 *
 * @param place where its string is in the file's JSON
 * @param id the entity's, or the empty string for a global
 * @param entity that entity's name, or else its prefab's and its id
 * @param component the empty string for the prefab of an instance
 * @param field the component and the path in it
 * @param start the folder that the link is relative to; null for the folder of the file that holds it
 * @param targetId for a reference to an entity of another level, that entity's id; otherwise empty
 */
public record AssetUsage(
        Path holder,
        FieldPath place,
        String link,
        String id,
        String entity,
        String component,
        String field,
        @Nullable Path start,
        String targetId) {

    /** The file that the link points to; none for a URL, an absolute path or an invalid path. */
    public Optional<Path> target() {
        return targetFrom(holder);
    }

    /** The string that it has in the file once it leads to another path. */
    String textFor(String path) {
        return targetId.isEmpty() ? path : new LinkTarget(path, targetId).toString();
    }

    Path startIn(Path file) {
        return start == null ? Objects.requireNonNull(file.getParent()) : start;
    }

    Optional<Path> targetFrom(Path file) {
        try {
            return link.isEmpty() || FileLinks.isAbsolute(link)
                    ? Optional.empty()
                    : Optional.of(startIn(file).resolve(link.replace('\\', '/')).normalize());
        } catch (InvalidPathException noSuchName) {
            return Optional.empty();
        }
    }
}
