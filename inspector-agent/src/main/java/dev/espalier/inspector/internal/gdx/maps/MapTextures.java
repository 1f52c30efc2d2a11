package dev.espalier.inspector.internal.gdx.maps;

import com.badlogic.gdx.Gdx;
import com.badlogic.gdx.assets.AssetDescriptor;
import com.badlogic.gdx.files.FileHandle;
import com.badlogic.gdx.graphics.GL20;
import com.badlogic.gdx.graphics.Texture;
import com.badlogic.gdx.graphics.TextureData;
import com.badlogic.gdx.graphics.g2d.TextureAtlas;
import com.badlogic.gdx.graphics.g2d.TextureRegion;
import com.badlogic.gdx.maps.tiled.TiledMap;
import com.badlogic.gdx.utils.Array;
import com.badlogic.gdx.utils.Disposable;
import dev.espalier.ecs.error.EcsException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.IntBuffer;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.zip.CRC32;
import org.jspecify.annotations.Nullable;

/** The textures of one of the game's maps, and those that later versions of it need. It does not hold the map. */
final class MapTextures {
    /** Those that the game loaded, by their paths. */
    final Map<String, Texture> original;

    /** Those that were made here, by path and checksum. They last as long as the map, since the game may hold regions. */
    private final Map<List<Object>, Texture> added = new ConcurrentHashMap<>();

    /** For a map whose tiles are packed into one. */
    volatile @Nullable TextureAtlas atlas;

    /** On the thread that has the map. */
    MapTextures(TiledMap map) {
        List<Object> holders = new ArrayList<>(MapMembers.allLayers(map));
        MapMembers.tilesets(map).forEach(tileset -> holders.addAll(MapMembers.tiles(tileset)));
        Map<String, Texture> found = new LinkedHashMap<>();
        holders.forEach(holder -> collect(holder, found));
        original = Collections.unmodifiableMap(found);
        noteAtlas(map);
    }

    /** A loader tells a map of its resources after it has read it. */
    void noteAtlas(TiledMap map) {
        if (MapMembers.find(map, "ownedResources") instanceof Array<?> owned
                && owned.size > 0
                && owned.get(0) instanceof TextureAtlas packed) {
            atlas = packed;
        }
    }

    private static void collect(Object holder, Map<String, Texture> into) {
        if (MapMembers.find(holder, "frameTiles") instanceof Object[] frames) {
            for (Object frame : frames) {
                if (frame != null) {
                    collect(frame, into);
                }
            }
        }
        if (MapMembers.find(holder, MapMembers.has(holder, "region") ? "region" : "textureRegion")
                        instanceof TextureRegion region
                && region.getTexture() != null) {
            FileHandle file = fileOf(region.getTexture());
            if (file != null) {
                into.putIfAbsent(file.path(), region.getTexture());
            }
        }
    }

    static @Nullable FileHandle fileOf(Texture texture) {
        TextureData data = texture.getTextureData();
        return data != null && MapMembers.find(data, "file") instanceof FileHandle file ? file : null;
    }

    static long checksum(byte[] image) {
        CRC32 sum = new CRC32();
        sum.update(image);
        return sum.getValue();
    }

    TextureAtlas atlasFor(AssetDescriptor<?> asset) {
        TextureAtlas packed = atlas;
        if (packed == null) {
            throw new EcsException(
                    EcsException.Reason.BAD_VALUE, "the game has not loaded the atlas " + asset.fileName);
        }
        return packed;
    }

    /** A texture of this file's content, which is filtered as the map's others are. The map disposes of it. */
    Texture load(TiledMap map, FileHandle file, long checksum, GameThreadCalls game) {
        List<Object> key = List.of(file.path(), checksum);
        Texture known = added.get(key);
        if (known != null) {
            return known;
        }
        Texture model = original.getOrDefault(
                file.path(), original.values().stream().findFirst().orElse(null));
        return game.call(() -> {
            IntBuffer bound =
                    ByteBuffer.allocateDirect(64).order(ByteOrder.nativeOrder()).asIntBuffer();
            Gdx.gl.glGetIntegerv(GL20.GL_TEXTURE_BINDING_2D, bound);
            try {
                Texture texture = new Texture(
                        file, model != null && model.getTextureData().useMipMaps());
                if (model != null) {
                    texture.setFilter(model.getMinFilter(), model.getMagFilter());
                    texture.setWrap(model.getUWrap(), model.getVWrap());
                }
                Array<Disposable> owned = new Array<>();
                if (MapMembers.find(map, "ownedResources") instanceof Array<?> before) {
                    for (int i = 0; i < before.size; i++) {
                        owned.add((Disposable) before.get(i));
                    }
                }
                owned.add(texture);
                map.setOwnedResources(owned);
                added.put(key, texture);
                return texture;
            } finally {
                Gdx.gl.glBindTexture(GL20.GL_TEXTURE_2D, bound.get(0));
            }
        });
    }
}
