package dev.espalier.editor.document.files;

import dev.espalier.ecs.internal.archive.ArchiveFiles;
import dev.espalier.editor.document.FileDocument.Stored;
import dev.espalier.editor.document.project.FileStamp;
import dev.espalier.editor.document.project.JsonFiles;
import dev.espalier.reflect.internal.io.AtomicFile;
import dev.espalier.reflect.value.Value;
import dev.espalier.reflect.value.ValueException;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.channels.FileChannel;
import java.nio.channels.OverlappingFileLockException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.FileTime;
import java.time.Instant;
import java.time.format.DateTimeParseException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The folder of recovery copies. Each unsaved tab has a pack, a note that describes it, and a lock held by its editor.
 * The system releases the lock however the process ends, which distinguishes a crash from a second editor. Blocks on
 * the disk; for one thread.
 */
final class RecoveryFolder {
    private static final String NOTE = ".json";
    private static final Pattern PART = Pattern.compile("(.+)\\.(json|pack|lock)");

    /**
     * Describes the document that a copy was made from.
     *
     * @param stored the file as the tab last read or wrote it; null for a new scene
     * @param folder where its project is looked for
     */
    record Note(
            String key,
            String title,
            @Nullable Stored stored,
            @Nullable Path folder,
            Instant written) {}

    private final Path root;
    private final Map<String, FileChannel> locks = new HashMap<>();

    RecoveryFolder(Path root) {
        this.root = root;
    }

    void write(Note note, byte[] pack) throws IOException {
        Files.createDirectories(root);
        if (!claim(note.key())) {
            throw new IOException("another editor holds " + pack(note.key()));
        }
        // A copy is never without its note, and the note's time is never newer than the copy.
        if (!Files.exists(pack(note.key()))) {
            write(note);
        }
        ArchiveFiles.write(pack(note.key()), pack);
        write(note);
    }

    private void write(Note note) throws IOException {
        Value.Struct.Builder stored = Value.struct()
                .put("title", note.title())
                .put("folder", note.folder() == null ? null : note.folder().toString())
                .put("written", note.written().toString());
        if (note.stored() != null) {
            stored.put("file", note.stored().path().toString())
                    .put("format", note.stored().format())
                    .put(
                            "modified",
                            note.stored().stamp().modified().toInstant().toString());
        }
        JsonFiles.write(root.resolve(note.key() + NOTE), stored.build());
    }

    Path pack(String key) {
        return root.resolve(key + ".pack");
    }

    /** Claims the copies whose editor has exited, and deletes its partly written files. */
    List<Note> claimOrphans() throws IOException {
        if (!Files.isDirectory(root)) {
            return List.of();
        }
        AtomicFile.sweep(root);
        List<String> keys;
        try (Stream<Path> files = Files.list(root)) {
            keys = files.map(file -> PART.matcher(DocumentFileNames.of(file)))
                    .filter(Matcher::matches)
                    .map(name -> name.group(1))
                    .distinct()
                    .sorted()
                    .toList();
        }
        List<Note> orphans = new ArrayList<>();
        for (String key : keys) {
            if (locks.containsKey(key) || !claim(key)) {
                continue;
            }
            if (Files.exists(pack(key))) {
                orphans.add(read(key));
            } else {
                delete(key);
            }
        }
        return orphans;
    }

    /** A note has the file's time and not its size, so the time alone shows whether the file has changed since. */
    private static Stored stored(Value.Struct note) {
        FileStamp now = FileStamp.of(Path.of(note.get("file").asText()));
        FileTime modified = FileTime.from(Instant.parse(note.get("modified").asText()));
        return new Stored(
                new FileStamp(now.file(), modified, now.size()),
                note.get("format").asText());
    }

    private Note read(String key) {
        try {
            Value.Struct it = JsonFiles.read(root.resolve(key + NOTE)).asStruct();
            Stored stored = it.has("file") ? stored(it) : null;
            Path folder =
                    it.get("folder").isNull() ? null : Path.of(it.get("folder").asText());
            return new Note(
                    key,
                    it.get("title").asText(),
                    stored,
                    folder,
                    Instant.parse(it.get("written").asText()));
        } catch (IOException | UncheckedIOException | ValueException | DateTimeParseException broken) {
            // The pack holds the user's work, and may still be intact.
            return new Note(key, "Recovered scene", null, null, Instant.now());
        }
    }

    private boolean claim(String key) throws IOException {
        if (locks.containsKey(key)) {
            return true;
        }
        FileChannel channel =
                FileChannel.open(root.resolve(key + ".lock"), StandardOpenOption.CREATE, StandardOpenOption.WRITE);
        try {
            if (channel.tryLock() != null) {
                locks.put(key, channel);
            }
        } catch (OverlappingFileLockException heldInThisProcess) {
            // Another window holds this lock.
        } finally {
            if (!locks.containsKey(key)) {
                channel.close();
            }
        }
        return locks.containsKey(key);
    }

    void delete(String key) throws IOException {
        Files.deleteIfExists(pack(key));
        Files.deleteIfExists(root.resolve(key + NOTE));
        release(key);
        Files.deleteIfExists(root.resolve(key + ".lock"));
    }

    /** Leaves a copy for the next editor that starts. */
    void release(String key) throws IOException {
        FileChannel lock = locks.remove(key);
        if (lock != null) {
            lock.close();
        }
    }
}
