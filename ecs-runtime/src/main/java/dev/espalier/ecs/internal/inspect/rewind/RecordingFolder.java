package dev.espalier.ecs.internal.inspect.rewind;

import java.io.IOException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.time.format.DateTimeFormatter;
import java.util.HashMap;
import java.util.Locale;
import java.util.Map;
import java.util.concurrent.atomic.AtomicInteger;

/** The folder in which the recordings of running games are kept, and the newest few of those that have ended. */
final class RecordingFolder {
    private static final int MAX_FILES = 8;
    private static final AtomicInteger NUMBERS = new AtomicInteger();

    private RecordingFolder() {}

    /** A name that no other recording has, such as {@code espalier-20270102-161500-4121-world-1.rewind}. */
    static String newName(String world) {
        String time = DateTimeFormatter.ofPattern("yyyyMMdd-HHmmss", Locale.ROOT)
                .format(LocalDateTime.now(ZoneId.systemDefault()));
        return String.join(
                        "-",
                        "espalier",
                        time,
                        Long.toString(ProcessHandle.current().pid()),
                        world.replaceAll("[^A-Za-z0-9_]+", "-"),
                        Integer.toString(NUMBERS.incrementAndGet()))
                + RecordingFile.ENDING;
    }

    /** Makes the folder, which only its owner can read, and deletes what has gone unwritten for longest. */
    static void makeRoom(Path folder) throws IOException {
        Files.createDirectories(folder);
        if (folder.getFileSystem().supportedFileAttributeViews().contains("posix")) {
            Files.setPosixFilePermissions(folder, PosixFilePermissions.fromString("rwx------"));
        }
        Map<Path, Long> times = new HashMap<>();
        try (DirectoryStream<Path> files =
                Files.newDirectoryStream(folder, "espalier-*" + RecordingFile.ENDING + "*")) {
            files.forEach(file -> times.put(file, file.toFile().lastModified()));
        }
        times.entrySet().stream()
                .sorted(Map.Entry.<Path, Long>comparingByValue().reversed())
                .skip(MAX_FILES - 1)
                .forEach(old -> {
                    // Where an open file cannot be deleted, it is still in use.
                    var unused = old.getKey().toFile().delete();
                });
    }
}
