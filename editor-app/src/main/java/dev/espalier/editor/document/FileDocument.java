package dev.espalier.editor.document;

import dev.espalier.ecs.World;
import dev.espalier.editor.document.project.FileStamp;
import dev.espalier.editor.scene.TiledMapFile;
import dev.espalier.editor.ui.tasks.UiFutures;
import dev.espalier.inspector.internal.client.FileClient;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.function.Function;
import javafx.beans.property.ReadOnlyStringWrapper;
import javafx.beans.value.ObservableValue;
import org.jspecify.annotations.Nullable;

/** A world in the editor's own process: an open file, or a new scene that has none yet. */
public final class FileDocument extends EditorDocument {

    /**
     * A file as it was when last read or written.
     *
     * @param format {@code scene}, {@code pack} or {@code tiled}
     * @param map the text of a Tiled map, which a save edits; null for other formats, and after a recovery
     * @param tilesets the files of that map's external tilesets
     */
    public record Stored(
            FileStamp stamp, String format, @Nullable TiledMapFile map, List<FileStamp> tilesets) {
        public Stored(FileStamp stamp, String format) {
            this(stamp, format, null, List.of());
        }

        /** Blocks on the disk. */
        public Stored(FileStamp stamp, String format, @Nullable TiledMapFile map) {
            this(
                    stamp,
                    format,
                    map,
                    map == null
                            ? List.of()
                            : map.tilesetFiles().stream().map(FileStamp::of).toList());
        }

        public boolean isTiledMap() {
            return format.equals(TiledMapFile.FORMAT);
        }

        public Path path() {
            return stamp.file();
        }
    }

    private final ReadOnlyStringWrapper title;
    private @Nullable Stored stored;
    private @Nullable Path start;
    private @Nullable Path importedFrom;

    public FileDocument(ClientSession session, String title) {
        super(session);
        this.title = new ReadOnlyStringWrapper(title);
    }

    @Override
    public ObservableValue<String> title() {
        return title.getReadOnlyProperty();
    }

    public @Nullable Stored stored() {
        return stored;
    }

    public @Nullable Path path() {
        return stored == null ? null : stored.path();
    }

    @Override
    public @Nullable Path folder() {
        return stored != null ? stored.path().getParent() : start != null ? start : super.folder();
    }

    /** Marks the world as having work that is not in any file yet, and sets where that file would belong. */
    public void startsUnsavedIn(@Nullable Path folder) {
        start = folder;
        session().history().markUnsaved();
    }

    /** The LDtk project that this scene was made from, if any. */
    public @Nullable Path importedFrom() {
        return importedFrom;
    }

    public void setImportedFrom(Path ldtk) {
        importedFrom = ldtk;
    }

    /** Runs work on the world's own thread; the future completes on the UI thread. It is not recorded for undo. */
    public <T> CompletableFuture<T> onWorld(Function<World, T> work) {
        return UiFutures.onUi(((FileClient) session().client()).onWorld(work));
    }

    public void storedAs(Stored file) {
        stored = file;
        title.set(String.valueOf(file.path().getFileName()));
    }

    public boolean isAt(Path path) {
        return stored != null && stored.path().equals(path);
    }
}
