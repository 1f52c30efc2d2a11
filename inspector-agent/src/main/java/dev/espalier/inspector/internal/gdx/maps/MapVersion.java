package dev.espalier.inspector.internal.gdx.maps;

import com.badlogic.gdx.files.FileHandle;
import com.badlogic.gdx.graphics.Texture;
import dev.espalier.ecs.internal.inspect.reload.TiledFileSet;
import java.io.IOException;
import java.net.URI;
import java.util.HashMap;
import java.util.Map;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * The version of its file that one of the game's maps has come from, or was last brought up to.
 *
 * @param source null if the game reads the file in a way of its own
 * @param texts the map, its tilesets and its templates; null if they were overwritten before the agent saw them
 * @param images by the paths of their textures
 */
record MapVersion(
        FileHandle file,
        @Nullable URI source,
        MapLoaderSetup loader,
        @Nullable TiledFileSet texts,
        Map<String, TextureVersion> images) {
    /** @param checksum of the image file; -1 if it is not known */
    record TextureVersion(Texture texture, long checksum) {}

    /**
     * Reads the files as they are now.
     *
     * @param loadedAfter a file that has not been written since this time is as the game read it
     * @param matching texts that are known to give the map, which count in place of the files; null if there are none
     */
    static MapVersion read(
            FileHandle file,
            MapLoaderSetup loader,
            MapTextures textures,
            long loadedAfter,
            @Nullable TiledFileSet matching)
            throws IOException {
        TiledFileSet texts = textsOf(file, image -> {});
        boolean unchanged = texts.files().keySet().stream()
                .allMatch(path -> GameFiles.modifiedAt(GameFiles.resolve(file.parent(), path)) <= loadedAfter);
        Map<String, TextureVersion> images = new HashMap<>();
        textures.original.forEach((path, texture) -> {
            FileHandle image = MapTextures.fileOf(texture);
            long checksum = image != null && image.exists() ? MapTextures.checksum(image.readBytes()) : -1;
            boolean known = image != null && GameFiles.modifiedAt(image) <= loadedAfter;
            images.put(path, new TextureVersion(texture, known ? checksum : -1));
        });
        return new MapVersion(
                file, GameFiles.uriOf(file), loader, matching == null && unchanged ? texts : matching, images);
    }

    MapVersion with(@Nullable TiledFileSet newTexts, Map<String, TextureVersion> newImages) {
        return new MapVersion(file, source, loader, newTexts, newImages);
    }

    /** The images that they name are reported, and not read. */
    static TiledFileSet textsOf(FileHandle file, Consumer<FileHandle> images) throws IOException {
        return TiledFileSet.collect(file.name(), file.readBytes(), path -> {
            FileHandle linked = GameFiles.resolve(file.parent(), path);
            if (TiledFileSet.isImage(path)) {
                images.accept(linked);
                return null;
            }
            return linked.exists() ? linked.readBytes() : null;
        });
    }
}
