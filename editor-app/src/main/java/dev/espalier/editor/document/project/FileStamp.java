package dev.espalier.editor.document.project;

import dev.espalier.ecs.internal.level.assets.LocalFileReader;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.nio.file.attribute.FileTime;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * A fingerprint that shows whether a file has changed without reading it.
 *
 * @param size -1 if there is no such file; for a folder, a hash of the names in it
 */
public record FileStamp(Path file, FileTime modified, long size) {
    /** Blocks on the disk. */
    public static FileStamp of(Path file) {
        try {
            BasicFileAttributes now = Files.readAttributes(file, BasicFileAttributes.class);
            if (!now.isDirectory()) {
                return new FileStamp(file, now.lastModifiedTime(), now.size());
            }
            // Not every file system updates a folder's time.
            try (Stream<Path> entries = Files.list(file)) {
                return new FileStamp(
                        file,
                        FileTime.fromMillis(0),
                        entries.mapToLong(entry ->
                                        Integer.toUnsignedLong(entry.toString().hashCode()))
                                .sum());
            }
        } catch (IOException | UncheckedIOException missing) {
            return new FileStamp(file, FileTime.fromMillis(0), -1);
        }
    }

    /** The stamp of the file or the jar that a URI names, if it is on this machine. Blocks on the disk. */
    public static Optional<FileStamp> ofUri(String uri) {
        return LocalFileReader.placeOf(uri).map(FileStamp::of);
    }

    public boolean exists() {
        return size >= 0;
    }
}
