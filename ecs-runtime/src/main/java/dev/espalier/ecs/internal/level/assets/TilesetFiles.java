package dev.espalier.ecs.internal.level.assets;

import dev.espalier.ecs.Entity;
import dev.espalier.ecs.World;
import dev.espalier.ecs.archive.ArchiveFormat;
import dev.espalier.ecs.archive.Archives;
import dev.espalier.ecs.archive.SaveOptions;
import dev.espalier.ecs.error.EcsException;
import dev.espalier.ecs.internal.archive.ArchiveFiles;
import dev.espalier.ecs.internal.core.world.front.WorldInternals;
import dev.espalier.ecs.internal.level.tiles.TilesetDetailsReader;
import dev.espalier.ecs.internal.level.tiles.TilesetPictures;
import dev.espalier.ecs.level.ColorKey;
import dev.espalier.ecs.level.Tileset;
import dev.espalier.ecs.level.TilesetData;
import dev.espalier.ecs.level.TilesetDetails;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.function.UnaryOperator;

/** Reads and writes tileset files. Such a file is a scene, of which the first {@code Tileset} is used. */
public final class TilesetFiles {
    public static final String ENDING = ".tileset.json";

    private TilesetFiles() {}

    /** Its images are resolved against the file. The exception's message can be shown to the user. */
    public static Tileset parse(byte[] bytes, String uri) throws IOException {
        return read(bytes, uri).tileset();
    }

    /** As {@link #parse}, with the tileset's details and colour key. */
    public static TilesetData read(byte[] bytes, String uri) throws IOException {
        try (World world = ArchiveFiles.open(bytes, null, uri).world()) {
            Entity holder = world.view(Tileset.class).first();
            if (holder == null) {
                throw new IOException(uri + " holds no Tileset");
            }
            AssetUriResolver links = new AssetUriResolver(uri);
            return new TilesetData(
                    relocated(world.get(holder, Tileset.class), image -> links.resolve(null, image)),
                    TilesetDetailsReader.read(WorldInternals.inside(world), holder.bits()),
                    TilesetPictures.colorKey(world.find(holder, ColorKey.class)),
                    path -> new AssetUriResolver(uri).resolve(null, path));
        } catch (EcsException e) {
            throw new IOException((e.getMessage().startsWith(uri) ? "" : uri + ": ") + e.getMessage(), e);
        }
    }

    /** Rewrites a tileset's image paths in place. */
    public static Tileset relocated(Tileset tileset, UnaryOperator<String> move) {
        tileset.image = move.apply(Objects.toString(tileset.image, ""));
        List<Tileset.Picture> pictures = new ArrayList<>();
        for (Tileset.Picture it : Objects.requireNonNullElse(tileset.pictures, List.<Tileset.Picture>of())) {
            if (it != null) {
                String image = move.apply(Objects.toString(it.image(), ""));
                pictures.add(new Tileset.Picture(
                        it.id(), image, it.sourceX(), it.sourceY(), it.sourceWidth(), it.sourceHeight()));
            }
        }
        tileset.pictures = pictures;
        return tileset;
    }

    public static byte[] write(String name, Tileset tileset) {
        return write(name, tileset, new TilesetDetails());
    }

    public static byte[] write(String name, Tileset tileset, TilesetDetails details) {
        try (World world = ArchiveFiles.valueWorld()) {
            world.hierarchy().rename(details.isEmpty() ? world.create(tileset) : world.create(tileset, details), name);
            ByteArrayOutputStream out = new ByteArrayOutputStream();
            Archives.snapshot(world, SaveOptions.defaults()).writeTo(out, ArchiveFormat.SCENE);
            return out.toByteArray();
        }
    }
}
