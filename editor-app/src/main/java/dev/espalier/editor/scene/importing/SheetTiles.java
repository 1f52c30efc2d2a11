package dev.espalier.editor.scene.importing;

import dev.espalier.ecs.internal.level.assets.LocalFileReader;
import dev.espalier.ecs.internal.level.tiles.TilesetPictures;
import dev.espalier.ecs.level.Tileset;
import dev.espalier.ecs.level.TilesetData;
import java.io.IOException;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;

/** Says whether a tileset has a tile, for which it reads the size of each image once. Not for the UI thread. */
public final class SheetTiles {
    private final Map<String, Optional<ImageSize>> sizes = new HashMap<>();

    /** An image that cannot be read is another problem, so its tiles count as there. */
    public boolean has(TilesetData data, int id) {
        Tileset.Picture picture = TilesetPictures.picture(data.tileset(), id);
        return picture != null
                && sizes.computeIfAbsent(data.locate(picture.image()), SheetTiles::read)
                        .map(size -> picture.sourceY() >= 0
                                && picture.sourceY() < size.height()
                                && picture.sourceX() < size.width())
                        .orElse(true);
    }

    private static Optional<ImageSize> read(String uri) {
        try {
            // The editor appends a colour key to an image's URI.
            return ImageSize.of(LocalFileReader.bytes(uri.replaceFirst("#key=.*", "")));
        } catch (IOException unreadable) {
            return Optional.empty();
        }
    }
}
