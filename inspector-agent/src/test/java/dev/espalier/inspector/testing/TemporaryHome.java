package dev.espalier.inspector.testing;

import java.nio.file.Path;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.io.TempDir;

/** Keeps a test's discovery files out of the user's home. */
public abstract class TemporaryHome {
    @TempDir
    protected Path home;

    @BeforeEach
    final void moveHome() {
        System.setProperty("espalier.home", home.toString());
    }

    @AfterEach
    final void restoreHome() {
        System.clearProperty("espalier.home");
    }
}
