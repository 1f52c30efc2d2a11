package dev.espalier.reflect.internal.io;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.DirectoryIteratorException;
import java.nio.file.DirectoryStream;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.PosixFileAttributeView;
import java.nio.file.attribute.PosixFilePermission;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Replaces a file atomically, by writing a temporary file beside it, syncing that and renaming it. */
public final class AtomicFile {
    /** A channel copies each buffer into native memory, so data is written in small chunks. */
    private static final int CHUNK = 1 << 20;

    private static final Pattern TEMP_FILE_NAME = Pattern.compile("\\.espalier-(\\d{1,18})-\\w+\\.tmp");

    /** After this time, a live process with the writer's id is assumed to be a different process. */
    private static final Duration ABANDONED = Duration.ofDays(1);

    private static final int REPLACE_TRIES = 20;
    private static final long REPLACE_PAUSE_NANOS = TimeUnit.MILLISECONDS.toNanos(50);

    private static final long SWEEP_NANOS = TimeUnit.MINUTES.toNanos(1);
    private static final Map<Path, Long> SWEPT = new HashMap<>();

    private AtomicFile() {}

    /** Through a link, the file that it points at is replaced, and the link stays. */
    public static void write(Path file, byte[] bytes) throws IOException {
        write(Map.of(file, bytes), false);
    }

    /** Writes all temporary files before renaming any, so that a full disk or a read-only file changes nothing. */
    public static void writeAll(Map<Path, byte[]> files) throws IOException {
        write(files, true);
    }

    /** @param naming whether a failure must say which file it is about */
    private static void write(Map<Path, byte[]> files, boolean naming) throws IOException {
        Map<Path, Path> drafts = new LinkedHashMap<>();
        try {
            for (Map.Entry<Path, byte[]> file : files.entrySet()) {
                try {
                    Path target = targetOf(file.getKey());
                    String random =
                            Long.toUnsignedString(ThreadLocalRandom.current().nextLong(), Character.MAX_RADIX);
                    Path draft = target.resolveSibling(
                            ".espalier-" + ProcessHandle.current().pid() + "-" + random + ".tmp");
                    drafts.put(draft, target);
                    writeAndSync(draft, target, file.getValue());
                } catch (IOException e) {
                    throw naming ? new IOException("cannot write " + file.getKey() + ": " + e.getMessage(), e) : e;
                }
            }
            replaceAll(drafts);
        } finally {
            for (Path draft : drafts.keySet()) {
                Files.deleteIfExists(draft);
            }
        }
    }

    /** If one file cannot be replaced, the files that were already replaced get their old content back. */
    private static void replaceAll(Map<Path, Path> drafts) throws IOException {
        Map<Path, byte[]> old = new HashMap<>();
        for (Path target : drafts.size() == 1 ? List.<Path>of() : drafts.values()) {
            if (Files.exists(target)) {
                old.put(target, Files.readAllBytes(target));
            }
        }
        List<Path> replaced = new ArrayList<>();
        try {
            for (Map.Entry<Path, Path> draft : drafts.entrySet()) {
                replace(draft.getKey(), draft.getValue());
                replaced.add(draft.getValue());
            }
        } catch (IOException e) {
            for (Path target : replaced) {
                byte[] content = old.get(target);
                if (content == null) {
                    Files.delete(target);
                } else {
                    write(target, content);
                }
            }
            throw e;
        }
    }

    private static Path targetOf(Path file) throws IOException {
        Path target = Files.exists(file) ? file.toRealPath() : file.toAbsolutePath();
        Path folder = target.getParent();
        if (folder == null || (Files.exists(target) && !Files.isRegularFile(target))) {
            throw new IOException(Files.isDirectory(target) ? "it is a folder" : "it is not a plain file");
        }
        if (!Files.isDirectory(folder)) {
            throw new IOException("its folder does not exist");
        }
        if (Files.exists(target) && !Files.isWritable(target)) {
            throw new IOException("it is read-only");
        }
        if (isSweepDue(folder)) {
            sweep(folder);
        }
        return target;
    }

    /** Windows refuses to replace a file while anything has it open, such as a game or a virus scanner. */
    private static void replace(Path draft, Path target) throws IOException {
        for (int tries = 1; ; tries++) {
            try {
                Files.move(draft, target, StandardCopyOption.ATOMIC_MOVE, StandardCopyOption.REPLACE_EXISTING);
                return;
            } catch (FileSystemException refused) {
                if (tries == REPLACE_TRIES) {
                    throw refused;
                }
                LockSupport.parkNanos(REPLACE_PAUSE_NANOS);
            }
        }
    }

    private static void writeAndSync(Path draft, Path target, byte[] bytes) throws IOException {
        try (FileChannel out = FileChannel.open(draft, StandardOpenOption.CREATE_NEW, StandardOpenOption.WRITE)) {
            if (Files.exists(target) && Files.getFileAttributeView(target, PosixFileAttributeView.class) != null) {
                Set<PosixFilePermission> wanted = Files.getPosixFilePermissions(target);
                // Some mounts have fixed permissions, and refuse even to be asked for others.
                if (!wanted.equals(Files.getPosixFilePermissions(draft))) {
                    Files.setPosixFilePermissions(draft, wanted);
                }
            }
            int written = 0;
            while (written < bytes.length) {
                written += out.write(ByteBuffer.wrap(bytes, written, Math.min(CHUNK, bytes.length - written)));
            }
            out.force(true);
        }
    }

    /** Limits how often a folder is cleaned, since writing many files would otherwise list it once for each. */
    private static synchronized boolean isSweepDue(Path folder) {
        long now = System.nanoTime();
        Long last = SWEPT.get(folder);
        if (last != null && now - last < SWEEP_NANOS) {
            return false;
        }
        SWEPT.values().removeIf(then -> now - then >= SWEEP_NANOS);
        SWEPT.put(folder, now);
        return true;
    }

    /** Deletes the temporary files that killed processes have left in a folder, ignoring failures. */
    public static void sweep(Path folder) {
        try (DirectoryStream<Path> drafts = Files.newDirectoryStream(folder, ".espalier-*.tmp")) {
            drafts.forEach(AtomicFile::deleteIfAbandoned);
        } catch (IOException | DirectoryIteratorException unlisted) {
            // A folder may be writable but not listable.
        }
    }

    private static void deleteIfAbandoned(Path draft) {
        Matcher name = TEMP_FILE_NAME.matcher(String.valueOf(draft.getFileName()));
        try {
            if (name.matches()
                    && (ProcessHandle.of(Long.parseLong(name.group(1))).isEmpty()
                            || Files.getLastModifiedTime(draft)
                                    .toInstant()
                                    .isBefore(Instant.now().minus(ABANDONED)))) {
                Files.delete(draft);
            }
        } catch (IOException notOurs) {
            // The file belongs to another user, or has just been renamed or deleted.
        }
    }
}
