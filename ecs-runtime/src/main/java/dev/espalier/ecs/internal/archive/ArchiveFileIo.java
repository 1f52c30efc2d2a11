package dev.espalier.ecs.internal.archive;

import dev.espalier.ecs.error.EcsException;
import dev.espalier.ecs.internal.archive.model.LoadLimits;
import dev.espalier.reflect.internal.io.AtomicFile;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.net.URI;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.Arrays;

/** Reads archive files within a size limit, and writes them atomically. */
public final class ArchiveFileIo {
    /** A channel copies its input into native memory, so data is passed to it in small chunks. */
    private static final int CHUNK = 1 << 20;

    private ArchiveFileIo() {}

    /** Returns the URI by which entity origins refer to a file. */
    public static URI uri(Path file) {
        return file.toAbsolutePath().normalize().toUri();
    }

    public static byte[] read(Path file, LoadLimits limits) {
        try {
            if (Files.isDirectory(file)) {
                throw new IOException("it is a folder");
            }
            if (Files.size(file) > limits.bytes()) {
                throw tooLarge(file + ": " + limits.tooManyBytes());
            }
            try (InputStream in = Files.newInputStream(file)) {
                return read(in, file.toString(), limits);
            }
        } catch (IOException e) {
            throw failure("read", file.toString(), e);
        }
    }

    /** Reads to the end, and leaves the stream open. */
    public static byte[] read(InputStream in, String name, LoadLimits limits) {
        try {
            byte[] bytes = readUpTo(in, limits.bytes());
            if (bytes.length == limits.bytes() && in.read() >= 0) {
                throw tooLarge(name + ": " + limits.tooManyBytes());
            }
            return bytes;
        } catch (IOException e) {
            throw failure("read", name, e);
        } catch (OutOfMemoryError e) {
            throw tooLarge(name + ": the file does not fit in memory; give Java more with -Xmx");
        }
    }

    /** Uses the size that a file or array stream reports, to avoid joining small blocks. The size is only a hint. */
    private static byte[] readUpTo(InputStream in, int limit) throws IOException {
        byte[] promised = new byte[Math.min(limit, sizeHint(in))];
        int length = 0;
        while (length < promised.length) {
            int read = in.read(promised, length, Math.min(CHUNK, promised.length - length));
            if (read < 0) {
                return Arrays.copyOf(promised, length);
            }
            length += read;
        }
        byte[] rest = in.readNBytes(limit - length);
        if (rest.length == 0 || length == 0) {
            return length == 0 ? rest : promised;
        }
        byte[] all = Arrays.copyOf(promised, length + rest.length);
        System.arraycopy(rest, 0, all, length, rest.length);
        return all;
    }

    private static int sizeHint(InputStream in) {
        try {
            return Math.max(0, in.available());
        } catch (IOException cannotTell) {
            // A pipe that was opened as a file has no position, and can still be read.
            return 0;
        }
    }

    static void write(Path file, byte[] bytes) {
        try {
            AtomicFile.write(file, bytes);
        } catch (IOException e) {
            throw failure("write", file.toString(), e);
        }
    }

    private static EcsException tooLarge(String message) {
        return new EcsException(EcsException.Reason.TOO_LARGE, message);
    }

    /** Builds the error {@code cannot read NAME: cause}, in plain words where the JDK gives only a path. */
    public static UncheckedIOException failure(String verb, String name, IOException cause) {
        String reason;
        if (cause instanceof NoSuchFileException) {
            reason = "no such file";
        } else if (cause instanceof AccessDeniedException) {
            reason = "permission denied";
        } else if (cause instanceof FileSystemException fault && fault.getReason() != null) {
            reason = fault.getReason();
        } else {
            reason = cause.getMessage() != null
                    ? cause.getMessage()
                    : cause.getClass().getSimpleName();
        }
        return new UncheckedIOException("cannot " + verb + " " + name + ": " + reason, cause);
    }
}
