package dev.espalier.editor.scene;

import dev.espalier.ecs.World;
import dev.espalier.ecs.internal.archive.ArchiveFiles;
import dev.espalier.ecs.internal.archive.model.ProblemCollector;
import dev.espalier.ecs.internal.archive.model.UnresolvedConflicts;
import dev.espalier.ecs.internal.core.world.front.WorldInternals;
import dev.espalier.ecs.internal.level.assets.AssetUriResolver;
import dev.espalier.ecs.internal.level.assets.LocalFileReader;
import dev.espalier.editor.scene.importing.ImportTextReader;
import dev.espalier.editor.scene.tiled.TiledMapWriter;
import dev.espalier.editor.scene.tiled.TiledOriginal;
import dev.espalier.editor.scene.tiled.TiledSaveNote;
import dev.espalier.reflect.internal.values.TypeNames;
import dev.espalier.reflect.schema.TypeDef;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * A Tiled map that has been opened, and can be saved with the edits that were made to its scene. Immutable; any thread.
 * Every save changes the text that was opened, so undoing all edits gives the same bytes again.
 */
public final class TiledMapFile {
    /** The format of a document that is a Tiled map. */
    public static final String FORMAT = "tiled";

    /** A map and its changed tilesets, ready to be written. */
    public static final class Save {
        private final Path target;
        private final TiledMapWriter.Output output;
        private final @Nullable TiledMapFile from;

        private Save(Path target, TiledMapWriter.Output output, @Nullable TiledMapFile from) {
            this.target = target;
            this.output = output;
            this.from = from;
        }

        /** Whether it makes a new map, and keeps no original's text. */
        public boolean isExport() {
            return from == null;
        }

        /** The map's own file. */
        public byte[] bytes() {
            return Objects.requireNonNull(output.files().get(target));
        }

        /** The external tilesets that have been edited since they were last read or written. */
        public Map<Path, byte[]> tilesets() {
            Map<Path, byte[]> edited = new LinkedHashMap<>(output.files());
            edited.remove(target);
            edited.entrySet()
                    .removeIf(it -> from == null || Arrays.equals(it.getValue(), from.stored.get(it.getKey())));
            return edited;
        }

        /** Those of the {@link #tilesets} that another program has written in the meantime. Reads them. */
        public List<Path> changedOnDisk() {
            return tilesets().keySet().stream()
                    .filter(file -> from != null
                            && Files.exists(file)
                            && !Arrays.equals(ArchiveFiles.read(file), from.stored.get(file)))
                    .toList();
        }

        /** What the map holds in another form, or not at all. */
        public List<TiledSaveNote> notes() {
            return output.notes();
        }

        /** The losses that the previous save did not have. */
        public List<TiledSaveNote> newLosses() {
            return notes().stream()
                    .filter(it -> it.lost() && (from == null || !from.notes.contains(it)))
                    .toList();
        }

        /** Writes the files, whatever is on disk, and returns the map to save next time; null after an export. */
        public @Nullable TiledMapFile write() {
            tilesets().forEach(ArchiveFiles::write);
            ArchiveFiles.write(target, bytes());
            return from == null
                    ? null
                    : new TiledMapFile(from.read, from.original, output.files(), output.numbers(), Set.copyOf(notes()));
        }
    }

    private final LevelImporter.Read read;
    private final TiledOriginal original;

    /** The files as they were last read or written. */
    private final Map<Path, byte[]> stored;

    private final Map<String, Integer> numbers;
    private final Set<TiledSaveNote> notes;

    private TiledMapFile(
            LevelImporter.Read read,
            TiledOriginal original,
            Map<Path, byte[]> stored,
            Map<String, Integer> numbers,
            Set<TiledSaveNote> notes) {
        this.read = read;
        this.original = original;
        this.stored = stored;
        this.numbers = numbers;
        this.notes = notes;
    }

    /** Whether a file's name asks for a Tiled map. */
    public static boolean isNamedSo(Path file) {
        return String.valueOf(file.getFileName()).matches("(?i).*\\.tm[xj]");
    }

    public static TiledMapFile open(Path file) {
        return open(file, ArchiveFiles.read(file));
    }

    /** Takes what the file holds or held. Its tilesets and templates are read from the disk. */
    public static TiledMapFile open(Path file, byte[] bytes) {
        Path absolute = file.toAbsolutePath().normalize();
        LevelImporter.Read read = LevelImporter.read(absolute, bytes);
        if (!read.isTiledMap()) {
            throw ImportTextReader.refusal(file + " is not a Tiled map");
        }
        return of(read, bytes);
    }

    /** Takes the import of these bytes. */
    public static TiledMapFile of(LevelImporter.Read read, byte[] bytes) {
        TiledOriginal original = new TiledOriginal(read.file().toAbsolutePath().normalize(), bytes);
        return new TiledMapFile(read, original, original.files(), Map.of(), Set.of());
    }

    /** The map as a scene. Its entities are matched with an edited scene's by their ids. */
    public LevelImporter.Read read() {
        return read;
    }

    /** The external tilesets, which a save may write. */
    public List<Path> tilesetFiles() {
        return original.files().keySet().stream().skip(1).toList();
    }

    /** Plans a save of the edited scene. A target in the other syntax gets an export, since no text can be kept. */
    public Save save(World edited, Path target) {
        if (!UnresolvedConflicts.in(WorldInternals.inside(edited).fileExtras()).isEmpty()) {
            throw ImportTextReader.refusal(
                    "a map cannot list conflicts, so settle them in the Conflicts panel before you save");
        }
        Path absolute = target.toAbsolutePath().normalize();
        if (TiledMapWriter.isXml(original, absolute) != original.isXml()) {
            return exportEdited(edited, absolute);
        }
        // With the same types, a field that a project adds to a class is the same in both.
        List<TypeDef> types = edited.schema().types().stream()
                .filter(it -> it.form() != TypeDef.Form.UNTYPED
                        && !TypeNames.isBuiltIn(it.name())
                        && !it.name().matches("(tiled|imported)\\..*"))
                .toList();
        try (World imported = read.open(original.file().toString(), types).world()) {
            boolean yUp = LevelImporter.isYUp(original.file(), original.file());
            return new Save(
                    absolute,
                    withinMemory(
                            absolute, () -> TiledMapWriter.save(original, imported, edited, absolute, yUp, numbers)),
                    this);
        }
    }

    /** Plans a new map from the edited scene, with this map's property types, and lists what only its text holds. */
    public Save exportEdited(World edited, Path target) {
        return export(edited, original, target, null);
    }

    /** Plans a new map from any scene, or from only the level in it that has this name or id. */
    public static Save export(World scene, Path target, @Nullable String level) {
        return export(scene, null, target, level);
    }

    private static Save export(World scene, @Nullable TiledOriginal opened, Path target, @Nullable String level) {
        Path absolute = target.toAbsolutePath().normalize();
        Path source = Optional.ofNullable(AssetUriResolver.firstFile(WorldInternals.inside(scene)))
                .flatMap(LocalFileReader::placeOf)
                .orElse(absolute);
        return new Save(
                absolute,
                withinMemory(
                        absolute,
                        () -> TiledMapWriter.export(
                                scene, opened, absolute, level, LevelImporter.isYUp(absolute, source))),
                null);
    }

    private static TiledMapWriter.Output withinMemory(Path target, Supplier<TiledMapWriter.Output> writer) {
        try {
            return writer.get();
        } catch (OutOfMemoryError e) {
            throw new ProblemCollector(target.toString()).outOfMemory(e);
        }
    }
}
