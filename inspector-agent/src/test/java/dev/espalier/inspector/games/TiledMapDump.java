package dev.espalier.inspector.games;

import com.badlogic.gdx.graphics.Texture;
import com.badlogic.gdx.graphics.g2d.TextureRegion;
import com.badlogic.gdx.maps.MapLayer;
import com.badlogic.gdx.maps.MapObject;
import com.badlogic.gdx.maps.MapProperties;
import com.badlogic.gdx.maps.tiled.TiledMap;
import com.badlogic.gdx.maps.tiled.TiledMapTile;
import com.badlogic.gdx.maps.tiled.TiledMapTileSet;
import com.badlogic.gdx.utils.Array;
import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Function;

/**
 * Writes down every field of a map, in any release of libGDX. A tile, a layer or an object that is met again is written
 * as a number, so two maps have one text only if their cells and references lead to the same places too.
 */
public final class TiledMapDump {
    private static final Set<String> CACHES = Set.of(
            "ownedResources",
            "tempColor",
            "renderOffsetX",
            "renderOffsetY",
            "renderOffsetDirty",
            "worldVertices",
            "dirty");

    private final StringBuilder text = new StringBuilder();
    private final IdentityHashMap<Object, Integer> met = new IdentityHashMap<>();
    private final Function<Texture, String> textures;

    private TiledMapDump(Function<Texture, String> textures) {
        this.textures = textures;
    }

    public static String of(TiledMap map, Function<Texture, String> textures) {
        TiledMapDump dump = new TiledMapDump(textures);
        dump.write(map);
        return dump.text.toString();
    }

    private void write(Object value) {
        boolean hasIdentity = value instanceof TiledMapTile || value instanceof MapLayer || value instanceof MapObject;
        if (value == null || value.getClass().getName().startsWith("java.lang.") || value instanceof Enum<?>) {
            text.append(value).append(' ');
        } else if (hasIdentity && met.putIfAbsent(value, met.size()) != null) {
            text.append('#').append(met.get(value)).append(' ');
        } else if (value instanceof TextureRegion region) {
            text.append(List.of(
                    textures.apply(region.getTexture()), region.getU(), region.getV(), region.getU2(), region.getV2()));
        } else if (value.getClass().isArray()) {
            for (int i = 0; i < java.lang.reflect.Array.getLength(value); i++) {
                write(java.lang.reflect.Array.get(value, i));
            }
        } else if (value instanceof Array<?> items) {
            for (int i = 0; i < items.size; i++) {
                write(items.get(i));
            }
        } else if (value instanceof MapProperties properties) {
            Set<String> keys = new TreeSet<>();
            properties.getKeys().forEachRemaining(keys::add);
            for (String key : keys) {
                text.append(key).append('=');
                write(properties.get(key));
            }
        } else if (value instanceof TiledMapTileSet tileset) {
            List<TiledMapTile> tiles = new ArrayList<>();
            tileset.forEach(tiles::add);
            tiles.sort(Comparator.comparingInt(TiledMapTile::getId));
            text.append("\ntileset ").append(tileset.getName());
            write(tileset.getProperties());
            tiles.forEach(tile -> write(tileset.getTile(tile.getId())));
        } else {
            text.append(hasIdentity ? "\n" : "")
                    .append(value.getClass().getSimpleName())
                    .append('{');
            writeFields(value);
            text.append('}');
        }
    }

    private void writeFields(Object owner) {
        for (Class<?> type = owner.getClass(); type != Object.class; type = type.getSuperclass()) {
            for (Field field : type.getDeclaredFields()) {
                if (!Modifier.isStatic(field.getModifiers()) && !CACHES.contains(field.getName())) {
                    field.setAccessible(true);
                    try {
                        writeField(owner, field.getName(), field.get(owner));
                    } catch (IllegalAccessException e) {
                        throw new LinkageError(e.getMessage(), e);
                    }
                }
            }
        }
    }

    /** A tile makes its properties and its shapes when it is first asked for them. */
    private void writeField(Object owner, String name, Object value) {
        boolean lazy = owner instanceof TiledMapTile && (name.equals("properties") || name.equals("objects"));
        if (name.equals("frameTiles")) {
            // Nothing shows whether two animations share a frame that is in no tileset.
            for (TiledMapTile frame : (TiledMapTile[]) value) {
                text.append(frame.getId());
                write(frame.getTextureRegion());
            }
        } else if (!lazy || (value != null && !isEmpty(value))) {
            text.append(name).append(':');
            write(value);
        }
    }

    private static boolean isEmpty(Object value) {
        return !(value instanceof MapProperties properties ? properties.getKeys() : ((Iterable<?>) value).iterator())
                .hasNext();
    }
}
