package dev.espalier.editor.document.levels;

import dev.espalier.ecs.World;
import dev.espalier.ecs.error.EcsException;
import dev.espalier.ecs.internal.archive.ArchiveFiles;
import dev.espalier.ecs.internal.archive.model.ArchiveProblem;
import dev.espalier.ecs.internal.inspect.protocol.ArchiveMessages.WorldPack;
import dev.espalier.ecs.patch.Edit;
import dev.espalier.editor.document.FileDocument;
import dev.espalier.editor.document.Workspace;
import dev.espalier.editor.document.files.DocumentFileNames;
import dev.espalier.editor.document.history.UndoHistory;
import dev.espalier.editor.document.project.FileStamp;
import dev.espalier.editor.document.project.Project;
import dev.espalier.editor.scene.LevelImporter;
import dev.espalier.editor.scene.TiledMapFile;
import dev.espalier.editor.scene.tiled.TiledSaveNote;
import dev.espalier.inspector.internal.client.FileClient;
import dev.espalier.reflect.internal.io.DecodedText;
import dev.espalier.reflect.internal.values.ValueTrees;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * The files of a project as the user sees them: an open file is its tab's world, with any unsaved edits. Make it on the
 * UI thread, and use it on one other thread. Within a {@link ProjectEdit} it also collects the changes.
 */
public final class LevelFiles {
    /** A file's content before and after a change; null where there is no such file. */
    @SuppressWarnings("ArrayRecordComponent") // Never compared.
    record Rewrite(byte @Nullable [] before, byte @Nullable [] after) {}

    /** A tab, and what has been done to its world. */
    static final class Tab {
        final FileDocument document;
        final FileClient client;
        final List<Edit> inverse = new ArrayList<>();

        /** The world as its file would have held it before the first change. */
        byte @Nullable [] before;

        private final Path file;
        private final FileDocument.Stored stored;
        private final Object version;

        private Tab(FileDocument document, FileDocument.Stored stored) {
            this.document = document;
            client = (FileClient) document.session().game();
            file = stored.path();
            this.stored = stored;
            UndoHistory.State history = document.session().history().state().getValue();
            // Hash codes, so that a remembered version keeps neither a world nor a step in memory.
            version = history.busy()
                    ? new Object()
                    : List.of(
                            System.identityHashCode(client), System.identityHashCode(history.toUndo()), history.done());
        }

        byte[] encode() {
            return stored.isTiledMap() ? planMapSave().bytes() : LevelFiles.encode(client, stored.format(), file);
        }

        private TiledMapFile.Save planMapSave() {
            return planSave(client, stored.map() != null ? stored.map() : TiledMapFile.open(file), file);
        }
    }

    final Map<Path, Tab> tabs = new LinkedHashMap<>();
    final Map<Path, Rewrite> rewrites = new LinkedHashMap<>();
    private final Optional<Project> project;
    private final boolean editable;

    LevelFiles(List<FileDocument> open, Optional<Project> project, boolean editable) {
        this.project = project;
        this.editable = editable;
        for (FileDocument document : open) {
            FileDocument.Stored stored = document.stored();
            if (stored != null) {
                tabs.put(stored.path(), new Tab(document, stored));
            }
        }
    }

    /** For reading. Files are loaded with the types of this project. */
    public static LevelFiles of(Workspace workspace, Optional<Project> project) {
        return new LevelFiles(workspace.documents(FileDocument.class).toList(), project, false);
    }

    public Optional<Project> project() {
        return project;
    }

    /** A token that stays equal for as long as a level is unchanged. */
    public Object versionOf(Path path) throws IOException {
        Path file = DocumentFileNames.canonical(path);
        Tab tab = tabs.get(file);
        return tab != null ? tab.version : FileStamp.of(file);
    }

    /** Opens a level, which the caller closes before it opens the same file again. */
    public OpenedLevel open(Path path) throws IOException {
        Path file = DocumentFileNames.canonical(path);
        Tab tab = tabs.get(file);
        if (tab == null) {
            return load(file);
        }
        Runnable beforeChange = () -> {
            requireEditable();
            if (tab.before == null) {
                tab.before = tab.encode();
            }
        };
        return new OpenedLevel(file, tab.client, beforeChange, inverse -> tab.inverse.addAll(0, inverse), () -> {});
    }

    private OpenedLevel load(Path file) throws IOException {
        byte[] content = content(file);
        LevelImporter.Read read = LevelImporter.read(file, content);
        TiledMapFile map = read.isTiledMap() ? TiledMapFile.of(read, content) : null;
        ArchiveFiles.Opened opened = ArchiveFiles.open(
                map != null ? read.archive() : content,
                file.toUri(),
                String.valueOf(file.getFileName()),
                project.map(Project::types).orElse(List.of()));
        FileClient client = FileClient.of(opened.world());
        List<Edit> inverse = new ArrayList<>();
        return new OpenedLevel(file, client, this::requireEditable, inverse::addAll, () -> {
            try (client) {
                if (!inverse.isEmpty()) {
                    refuseLosses(opened);
                    record(
                            file,
                            content,
                            map != null ? encodeWhole(client, map, file) : encode(client, opened.format(), file));
                }
            }
        });
    }

    private static void refuseLosses(ArchiveFiles.Opened opened) {
        for (ArchiveProblem problem : opened.problems()) {
            if (problem.isLoss()) {
                throw new EcsException(
                        EcsException.Reason.BAD_ARCHIVE,
                        problem + ". Saving would drop that, so open the file and mend it first");
            }
        }
    }

    private static byte[] encode(FileClient client, String format, Path file) {
        return client.call(new WorldPack(format, null, false, file.toUri().toString()))
                .join()
                .bytes();
    }

    private static TiledMapFile.Save planSave(FileClient client, TiledMapFile map, Path file) {
        try (World scene = ArchiveFiles.open(encode(client, "scene", file), file.toUri(), file.toString())
                .world()) {
            return map.save(scene, file);
        }
    }

    /** A map that has no tab is written without a question, so whatever it could not hold is refused. */
    private static byte[] encodeWhole(FileClient client, TiledMapFile map, Path file) {
        TiledMapFile.Save save = planSave(client, map, file);
        List<String> losses = TiledSaveNote.lines(save.newLosses());
        if (!losses.isEmpty() || !save.tilesets().isEmpty()) {
            throw new EcsException(
                    EcsException.Reason.BAD_VALUE,
                    file.getFileName() + " is a Tiled map, and cannot take this while it is closed: "
                            + (losses.isEmpty() ? "a tileset file would change" : losses.get(0)));
        }
        return save.bytes();
    }

    /** Whether a file has, or may have, a link to another level of its own. It spares loading the others. */
    public boolean mayHoldLinks(Path path) throws IOException {
        Path file = DocumentFileNames.canonical(path);
        return tabs.containsKey(file)
                || DecodedText.of(content(file)).toString().contains(ValueTrees.LINK);
    }

    /** What a file would hold once its tab is saved. It refuses a map whose save would leave an edit out. */
    public byte[] contentAsEdited(Path path) throws IOException {
        Path file = DocumentFileNames.canonical(path);
        Tab tab = tabs.get(file);
        if (tab == null || !tab.stored.isTiledMap()) {
            return tab == null ? content(file) : tab.encode();
        }
        TiledMapFile.Save save = tab.planMapSave();
        List<String> losses = TiledSaveNote.lines(save.newLosses());
        if (!losses.isEmpty()) {
            throw new IOException(
                    "save " + file.getFileName() + " first, since a map cannot hold all its edits: " + losses.get(0));
        }
        return save.bytes();
    }

    private byte[] content(Path file) throws IOException {
        Rewrite pending = rewrites.get(file);
        byte[] content = pending != null ? pending.after() : read(file);
        if (content == null) {
            throw new NoSuchFileException(file.toString());
        }
        return content;
    }

    /** Creates or replaces a file that has no tab, or for null deletes it, as part of a {@link ProjectEdit}. */
    public void write(Path path, byte @Nullable [] content) throws IOException {
        requireEditable();
        Path file = DocumentFileNames.canonical(path);
        if (tabs.containsKey(file)) {
            throw new IOException(file.getFileName() + " is open; close its tab first");
        }
        record(file, read(file), content);
    }

    private void record(Path file, byte @Nullable [] read, byte @Nullable [] after) {
        Rewrite earlier = rewrites.get(file);
        rewrites.put(file, new Rewrite(earlier != null ? earlier.before() : read, after));
    }

    /** Null if there is no such file. */
    static byte @Nullable [] read(Path file) {
        return Files.exists(file) ? ArchiveFiles.read(file) : null;
    }

    private void requireEditable() {
        if (!editable) {
            throw new IllegalStateException("levels are changed only within a ProjectEdit");
        }
    }
}
