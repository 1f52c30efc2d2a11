package dev.espalier.ecs.archive;

import java.nio.file.Path;
import java.util.Optional;

/** The settings that the editor passes to a game that its Play button started. */
public final class Launch {
    private Launch() {}

    /**
     * The scene to play; empty when the game was started in any other way. It comes from the environment variable
     * {@code ESPALIER_SCENE}, which Gradle, Maven and scripts pass on. Any thread.
     */
    public static Optional<Path> scene() {
        return Optional.ofNullable(System.getenv("ESPALIER_SCENE"))
                .filter(text -> !text.isBlank())
                .map(Path::of);
    }
}
