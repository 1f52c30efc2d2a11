package dev.espalier.inspector.testing;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Map;

/** An Xvfb server of the test's own, on a free display, with software OpenGL. Without Xvfb the test is skipped. */
public final class VirtualDisplay implements AutoCloseable {
    /** The folder with the jars of libGDX. */
    public static final String GDX_JARS = System.getProperty("espalier.gdx", "../sample-gdx/target/lib");

    private final Path folder;
    private final Process server;
    private final String number;

    public VirtualDisplay(Path folder) throws IOException {
        assumeTrue(
                Arrays.stream(System.getenv("PATH").split(File.pathSeparator))
                        .anyMatch(entry -> Files.isExecutable(Path.of(entry, "Xvfb"))),
                "needs Xvfb and OpenGL; .ci/run lists the packages");
        this.folder = folder;
        Path log = Files.createTempFile(folder, "xvfb", ".log");
        server = new ProcessBuilder(
                        "Xvfb", "-displayfd", "1", "-screen", "0", "800x600x24", "-nolisten", "tcp", "-noreset")
                .redirectError(log.toFile())
                .start();
        // The server prints its number once it accepts clients.
        number = server.inputReader(UTF_8).readLine();
        if (number == null) {
            throw new IOException("Xvfb did not start: " + Files.readString(log));
        }
    }

    /** Starts a JVM that opens its window here. */
    public GameProcess launch(String... arguments) throws IOException {
        return new GameProcess(Jdks.OWN, folder, Map.of("DISPLAY", ":" + number, "XDG_SESSION_TYPE", "x11"), arguments);
    }

    @Override
    public void close() {
        server.destroy();
        server.onExit().join();
    }
}
