package dev.espalier.editor.scene;

import dev.espalier.ecs.draw.Area;
import dev.espalier.ecs.error.EcsException;
import dev.espalier.ecs.internal.archive.ArchiveFiles;
import dev.espalier.ecs.internal.archive.model.ArchiveProblem;
import dev.espalier.ecs.internal.archive.model.ProblemCollector;
import dev.espalier.ecs.internal.inspect.rewind.RecordingFile;
import dev.espalier.editor.document.project.ProjectFiles;
import dev.espalier.editor.scene.importing.DraftedScene;
import dev.espalier.editor.scene.importing.ImportNode;
import dev.espalier.editor.scene.importing.ImportTextReader;
import dev.espalier.editor.scene.importing.SceneDraft;
import dev.espalier.editor.scene.ldtk.LdtkProjectImporter;
import dev.espalier.editor.scene.tiled.TiledMapImporter;
import dev.espalier.editor.scene.tiled.TmxReader;
import dev.espalier.reflect.schema.TypeDef;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Reads a scene, a pack, a Tiled map or an LDtk project, which it tells apart by content. Any thread. */
public final class LevelImporter {
    private static final Set<String> SCENE_KEYS = Set.of("format", "entities");
    private static final Set<String> LDTK_KEYS = Set.of("jsonVersion", "__header__", "layerInstances");
    private static final Set<String> TILED_KEYS = Set.of("tiledversion", "tilewidth", "orientation", "object", "maps");

    private LevelImporter() {}

    /**
     * A file as an archive, whose links are relative to that file.
     *
     * @param importedFrom {@code tiled} or {@code ldtk}; empty for a file that was an archive already
     * @param warnings what could not be carried over
     * @param pictureArea the pixels of a Tiled map, in the space of its root; null for any other file
     */
    public record Read(
            Path file,
            Supplier<byte[]> text,
            @Nullable DraftedScene drafted,
            String importedFrom,
            List<ArchiveProblem> warnings,
            @Nullable Area pictureArea) {
        public Read(
                Path file,
                byte[] archive,
                String importedFrom,
                List<ArchiveProblem> warnings,
                @Nullable Area pictureArea) {
            this(file, () -> archive, null, importedFrom, warnings, pictureArea);
        }

        /** For an import, each call writes the text anew. */
        public byte[] archive() {
            return text.get();
        }

        public boolean isImported() {
            return !importedFrom.isEmpty();
        }

        /** Whether it is a Tiled map, and not a tileset by itself. */
        public boolean isTiledMap() {
            return pictureArea != null;
        }

        /** Opens the archive as a world that also knows these types. The import's own problems are listed first. */
        public ArchiveFiles.Opened open(String displayName, Collection<TypeDef> known) {
            Function<byte[], ArchiveFiles.Opened> opener = bytes ->
                    ArchiveFiles.open(bytes, file.toAbsolutePath().normalize().toUri(), displayName, known);
            ArchiveFiles.Opened opened = drafted == null ? opener.apply(archive()) : drafted.open(opener);
            if (!isImported()) {
                return opened;
            }
            List<ArchiveProblem> problems = new ArrayList<>(warnings);
            // Their lines are those of a scene that the user never sees.
            opened.problems()
                    .forEach(it -> problems.add(
                            new ArchiveProblem(it.severity(), it.file(), 0, 0, it.entity(), it.message())));
            return new ArchiveFiles.Opened(opened.world(), opened.format(), opened.version(), problems);
        }
    }

    public static Read read(Path file) {
        return readFor(file, file);
    }

    /**
     * As {@link #read(Path)}, for a scene at {@code target}. A map uses the y axis of the target's project, or else
     * that of its own project.
     */
    public static Read readFor(Path file, Path target) {
        return read(
                file,
                target,
                TiledMapFile.isNamedSo(file) ? ArchiveFiles.read(file) : ArchiveFiles.readWithPrefabs(file));
    }

    /** As {@link #read(Path)}, without opening a scene's prefab files. */
    public static Read readAlone(Path file) {
        return read(file, file, ArchiveFiles.read(file));
    }

    /** As {@link #readAlone}, for what the file holds or held. */
    public static Read read(Path file, byte[] bytes) {
        return read(file, file, bytes);
    }

    private static Read read(Path file, Path target, byte[] bytes) {
        if (RecordingFile.matches(bytes)) {
            throw new EcsException(
                    EcsException.Reason.BAD_ARCHIVE,
                    file + " is a recording; open it in the editor, where Save As makes a pack of the tick on show");
        }
        try {
            return convert(file, target, bytes);
        } catch (OutOfMemoryError e) {
            throw new ProblemCollector(file.toString()).outOfMemory(e);
        }
    }

    static boolean isYUp(Path file, Path target) {
        return Stream.of(target, file)
                .flatMap(it -> ProjectFiles.locate(it.toAbsolutePath().resolveSibling("")).stream())
                .findFirst()
                .map(project -> ProjectFiles.read(project).settings().yUp())
                .orElse(false);
    }

    private static Read convert(Path file, Path target, byte[] bytes) {
        SceneDraft draft = new SceneDraft(file, () -> isYUp(file, target));
        if (ImportTextReader.isXml(bytes)) {
            TiledMapImporter.read(TmxReader.read(file, bytes), draft);
            return draft(file, draft, "tiled");
        }
        String key = ImportTextReader.firstKey(
                bytes, it -> SCENE_KEYS.contains(it) || LDTK_KEYS.contains(it) || TILED_KEYS.contains(it));
        if (key.isEmpty() || SCENE_KEYS.contains(key)) {
            return new Read(file, bytes, "", List.of(), null);
        }
        ImportNode root = ImportTextReader.json(file, bytes);
        if (root.text("format").startsWith("espalier.")) {
            return new Read(file, bytes, "", List.of(), null);
        }
        if (LDTK_KEYS.contains(key)) {
            LdtkProjectImporter.read(root, draft);
            return draft(file, draft, "ldtk");
        }
        TiledMapImporter.read(root, draft);
        return draft(file, draft, "tiled");
    }

    private static Read draft(Path file, SceneDraft draft, String format) {
        DraftedScene scene = draft.finish();
        return new Read(file, scene::bytes, scene, format, draft.warnings(), draft.pictureArea());
    }
}
