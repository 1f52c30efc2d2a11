package dev.espalier.ecs.archive;

import java.io.IOException;
import java.io.InputStream;
import org.jspecify.annotations.Nullable;

/** Opens the prefab files that a scene links to, for a game that keeps its files in its own way. */
@FunctionalInterface
public interface LinkResolver {
    /**
     * The content of a file, which the load closes; null if there is no such file. Each is asked for once in a load.
     *
     * @param path relative to the folder of the scene that is loaded, with {@code /}; it may start with {@code ../}
     */
    @Nullable
    InputStream open(String path) throws IOException;
}
