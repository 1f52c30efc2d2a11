package dev.espalier.editor.panels.assets.actions;

import dev.espalier.editor.panels.assets.AssetFile;
import java.nio.file.Path;

/**
 * Something that can be put into a world.
 *
 * @param file a prefab or an image, or else the file that the paths in {@code scene} are relative to
 * @param scene the text of a scene whose entities are copied; empty to place the file
 */
public record PlaceableContent(String name, Path file, String scene) {
    public static PlaceableContent of(Path file) {
        return new PlaceableContent(AssetFile.stem(file), file, "");
    }

    public boolean isCopied() {
        return !scene.isEmpty();
    }
}
