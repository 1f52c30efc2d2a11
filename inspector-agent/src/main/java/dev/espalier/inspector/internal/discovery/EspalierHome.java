package dev.espalier.inspector.internal.discovery;

import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/** The directory in which Espalier keeps this user's files. */
public final class EspalierHome {
    private static volatile @Nullable Path given;

    private EspalierHome() {}

    /** Makes an agent use the home of the tool that attached it, whatever the game was started with. */
    public static void moveTo(Path home) {
        given = home;
    }

    /** The property {@code espalier.home}, else {@code ESPALIER_HOME}, else {@code ~/.espalier}. It may not exist. */
    public static Path directory() {
        Path moved = given;
        if (moved != null) {
            return moved;
        }
        String chosen = System.getProperty("espalier.home", "");
        if (chosen.isBlank()) {
            chosen = System.getenv().getOrDefault("ESPALIER_HOME", "");
        }
        Path home = chosen.isBlank() ? Path.of(System.getProperty("user.home"), ".espalier") : Path.of(chosen);
        return home.toAbsolutePath();
    }
}
