package dev.espalier.editor.panels.tiles;

import java.nio.file.Path;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/** What the Tiles panel needs from the window in order to edit tilesets. For the UI thread. */
public interface TilesetHost {
    /** For a panel that is in no window. */
    TilesetHost NONE = new TilesetHost() {
        @Override
        public void edit(String file, long entity, @Nullable TileExample example) {}

        @Override
        public void anchorPaths() {}

        @Override
        public @Nullable Path folder() {
            return null;
        }

        @Override
        public CompletableFuture<Optional<byte[]>> unsaved(String file) {
            return CompletableFuture.completedFuture(Optional.empty());
        }
    };

    /**
     * Opens a tileset in the tileset editor.
     *
     * @param file an absolute URI; empty for the tileset of {@code entity}
     * @param example what to propose a terrain from, if anything
     */
    void edit(String file, long entity, @Nullable TileExample example);

    /** Gives a new scene a file that its links can be relative to, where they would otherwise be absolute. */
    void anchorPaths();

    /** The folder of the scene's file; null if it has none. */
    @Nullable
    Path folder();

    /** The content of a tileset file as its tab has it, if that has changes which are not saved. */
    CompletableFuture<Optional<byte[]>> unsaved(String file);
}
