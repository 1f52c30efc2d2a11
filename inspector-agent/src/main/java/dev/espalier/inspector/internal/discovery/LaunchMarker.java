package dev.espalier.inspector.internal.discovery;

import dev.espalier.ecs.internal.archive.ArchiveFiles;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.OptionalLong;
import java.util.concurrent.atomic.AtomicBoolean;

/** The file by which a game that Play started, and that serves no world itself, tells the editor its process id. */
public final class LaunchMarker {
    private static final AtomicBoolean ANNOUNCED = new AtomicBoolean();

    private LaunchMarker() {}

    /** Writes the file once, and only in a game that Play started. It never throws. */
    public static void announce() {
        String launch = System.getenv().getOrDefault("ESPALIER_LAUNCH", "");
        if (launch.matches("[\\w-]+")
                && !InspectorOffSwitch.isSetIn(System.getProperties())
                && !ANNOUNCED.getAndSet(true)) {
            try {
                Path file = fileOf(launch);
                Files.createDirectories(file.resolveSibling(""));
                ArchiveFiles.write(
                        file, Long.toString(ProcessHandle.current().pid()).getBytes(StandardCharsets.UTF_8));
                file.toFile().deleteOnExit();
            } catch (IOException | RuntimeException e) {
                System.err.println("Espalier: the editor cannot be told of this game: " + e);
            }
        }
    }

    /** The process that has announced itself under a launch's id, if one has. It deletes the file. */
    public static OptionalLong take(String launch) throws IOException {
        Path file = fileOf(launch);
        if (!Files.exists(file)) {
            return OptionalLong.empty();
        }
        long pid = Long.parseLong(Files.readString(file));
        Files.deleteIfExists(file);
        return OptionalLong.of(pid);
    }

    private static Path fileOf(String launch) {
        return EspalierHome.directory().resolve("launches").resolve(launch);
    }
}
