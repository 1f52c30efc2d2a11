package dev.espalier.editor.document.project;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.nio.file.attribute.FileTime;

/**
 * A fingerprint that shows whether a file has changed without reading it. Files are polled with this because the JDK's
 * watch service takes seconds on macOS, and misses changes on network drives.
 *
 * @param size -1 if there is no such file
 */
public record FileStamp(Path file, FileTime modified, long size) {
    /** Blocks on the disk. */
    public static FileStamp of(Path file) {
        try {
            BasicFileAttributes now = Files.readAttributes(file, BasicFileAttributes.class);
            return new FileStamp(file, now.lastModifiedTime(), now.size());
        } catch (IOException missing) {
            return new FileStamp(file, FileTime.fromMillis(0), -1);
        }
    }

    public boolean exists() {
        return size >= 0;
    }
}
