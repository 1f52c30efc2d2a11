package dev.espalier.ecs.archive;

import java.io.IOException;
import java.io.InputStream;
import org.jspecify.annotations.Nullable;

/** Opens the prefab and tileset files that a scene links to, for a game that keeps its files in its own way. */
@FunctionalInterface
public interface LinkResolver {
    /**
     * The content of a file, which the caller closes; null if there is no such file. A load asks for each once.
     *
     * @param path for a prefab, relative to the folder of the scene that is loaded, with {@code /}; it may start with {@code ../}
     */
    @Nullable
    InputStream open(String path) throws IOException;
}
