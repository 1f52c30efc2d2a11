package dev.espalier.inspector.internal.discovery;

import java.nio.file.Path;

/** Where Espalier keeps this user's own files. */
public final class Home {
    private Home() {}

    /** The property {@code espalier.home}, else {@code ESPALIER_HOME}, else {@code ~/.espalier}. It may not exist. */
    public static Path directory() {
        String chosen = System.getProperty("espalier.home", "");
        if (chosen.isBlank()) {
            chosen = System.getenv().getOrDefault("ESPALIER_HOME", "");
        }
        Path home = chosen.isBlank() ? Path.of(System.getProperty("user.home"), ".espalier") : Path.of(chosen);
        return home.toAbsolutePath();
    }
}
