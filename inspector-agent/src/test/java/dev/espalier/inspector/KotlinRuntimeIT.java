package dev.espalier.inspector;

import static org.assertj.core.api.Assertions.assertThat;

import dev.espalier.inspector.testing.GameProcess;
import java.io.File;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class KotlinRuntimeIT {
    @Test
    void anOptionalTermMayBeNullAndAConstructorPropertyKeepsItsRange(@TempDir Path home) throws Exception {
        String path = "target/test-games" + File.pathSeparator + System.getProperty("java.class.path");
        try (GameProcess game = new GameProcess(home, "-cp", path, "dev.espalier.inspector.games.KotlinRuntimeGame")) {
            assertThat(game.finish()).contains("null null [label 0.0, left 9.0, spare 0.0]");
        }
    }
}
