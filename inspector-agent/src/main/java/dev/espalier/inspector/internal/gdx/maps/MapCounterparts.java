package dev.espalier.inspector.internal.gdx.maps;

import com.badlogic.gdx.maps.MapLayer;
import com.badlogic.gdx.maps.MapObject;
import com.badlogic.gdx.maps.tiled.TiledMap;
import com.badlogic.gdx.maps.tiled.TiledMapTile;
import com.badlogic.gdx.maps.tiled.TiledMapTileLayer;
import com.badlogic.gdx.maps.tiled.TiledMapTileSet;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Deque;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Says which tileset, tile, layer and object of one version of a map is which of another. libGDX keeps no ids of layers,
 * so those go by name, and a renamed one by its content.
 */
final class MapCounterparts {
    /** From the parts of the other version to those of the base. */
    private final IdentityHashMap<Object, Object> toBase = new IdentityHashMap<>();

    private final IdentityHashMap<Object, Object> fromBase = new IdentityHashMap<>();

    /** @param renames whether a layer that is left over on both sides may be one that was renamed */
    MapCounterparts(TiledMap base, TiledMap other, boolean renames) {
        List<TiledMapTileSet> tilesets = MapMembers.tilesets(base);
        List<TiledMapTileSet> otherTilesets = MapMembers.tilesets(other);
        pair(tilesets, otherTilesets, it -> Arrays.asList(it.getName(), imageOf(it)));
        pair(tilesets, otherTilesets, it -> Arrays.asList(it.getName()));
        pair(tilesets, otherTilesets, it -> imageOf(it) == null ? it : imageOf(it));
        for (TiledMapTileSet tileset : tilesets) {
            if (fromBase.get(tileset) instanceof TiledMapTileSet same) {
                pairTiles(tileset, same);
            }
        }

        List<MapLayer> layers = MapMembers.allLayers(base);
        List<MapLayer> otherLayers = MapMembers.allLayers(other);
        pair(layers, otherLayers, it -> Arrays.asList(kindOf(it), it.getName(), groupOf(it), contentOf(it)));
        pair(layers, otherLayers, it -> Arrays.asList(kindOf(it), it.getName(), groupOf(it)));
        pair(layers, otherLayers, it -> Arrays.asList(kindOf(it), it.getName()));
        if (renames) {
            pair(layers, otherLayers, it -> Arrays.asList(kindOf(it), contentOf(it)));
        }
        pairObjects(objectsOf(layers), objectsOf(otherLayers));
    }

    @Nullable
    Object baseOf(@Nullable Object part) {
        return toBase.get(part);
    }

    @Nullable
    Object of(@Nullable Object basePart) {
        return fromBase.get(basePart);
    }

    void link(Object base, Object other) {
        toBase.put(other, base);
        fromBase.put(base, other);
    }

    /** Pairs those that have no partner yet, and that have one key, in their order. */
    private <T> void pair(List<T> base, List<T> other, Function<T, @Nullable Object> key) {
        Map<@Nullable Object, Deque<T>> waiting = new HashMap<>();
        List<T> single = other.stream().filter(it -> !toBase.containsKey(it)).toList();
        for (T item : single.isEmpty() ? single : base) {
            if (!fromBase.containsKey(item)) {
                waiting.computeIfAbsent(key.apply(item), first -> new ArrayDeque<>(1))
                        .add(item);
            }
        }
        for (T item : waiting.isEmpty() ? List.<T>of() : single) {
            Deque<T> alike = waiting.get(key.apply(item));
            if (alike != null && !alike.isEmpty()) {
                link(alike.remove(), item);
            }
        }
    }

    private void pairTiles(TiledMapTileSet base, TiledMapTileSet other) {
        int shift = firstIdOf(other) - firstIdOf(base);
        for (TiledMapTile tile : MapMembers.tiles(base)) {
            TiledMapTile same = other.getTile(tile.getId() + shift);
            if (same != null) {
                link(tile, same);
                if (MapMembers.find(tile, "objects") != null) {
                    pairObjects(MapMembers.objectsIn(tile), MapMembers.objectsIn(same));
                }
            }
        }
    }

    private void pairObjects(List<MapObject> base, List<MapObject> other) {
        pair(base, other, it -> Arrays.asList(identityOf(it), placeOf(it)));
        pair(base, other, MapCounterparts::identityOf);
    }

    /** Maps from before Tiled 0.11 have no ids. */
    private static List<@Nullable Object> identityOf(MapObject object) {
        Object id = object.getProperties().get("id");
        return id != null ? Arrays.asList(id) : Arrays.asList(object.getName(), object.getClass());
    }

    private static List<@Nullable Object> placeOf(MapObject object) {
        return Arrays.asList(
                object.getProperties().get("x"), object.getProperties().get("y"));
    }

    private static List<MapObject> objectsOf(List<MapLayer> layers) {
        List<MapObject> objects = new ArrayList<>();
        layers.forEach(layer -> objects.addAll(MapMembers.objectsIn(layer)));
        return objects;
    }

    private static int firstIdOf(TiledMapTileSet tileset) {
        return tileset.getProperties().get("firstgid") instanceof Integer first ? first : 0;
    }

    private static @Nullable Object imageOf(TiledMapTileSet tileset) {
        return tileset.getProperties().get("imagesource");
    }

    private static Class<?> kindOf(MapLayer layer) {
        Class<?> type = layer.getClass();
        while (!MapMembers.isLibGdx(type)) {
            type = type.getSuperclass();
        }
        return type;
    }

    private static @Nullable String groupOf(MapLayer layer) {
        return MapMembers.find(layer, "parent") instanceof MapLayer group ? group.getName() : null;
    }

    /** A hash that a change of the layer's name, or of the numbering of tilesets, leaves alone. */
    private int contentOf(MapLayer layer) {
        int hash = MapMembers.layersIn(layer).stream()
                .map(MapLayer::getName)
                .toList()
                .hashCode();
        for (MapObject object : MapMembers.objectsIn(layer)) {
            hash = 31 * hash + identityOf(object).hashCode();
        }
        if (layer instanceof TiledMapTileLayer tiles) {
            // A sample of the cells tells layers apart, at a cost that does not grow with them.
            int step = 1 + Math.max(tiles.getWidth(), tiles.getHeight()) / 64;
            for (int x = 0; x < tiles.getWidth(); x += step) {
                for (int y = 0; y < tiles.getHeight(); y += step) {
                    TiledMapTileLayer.Cell cell = tiles.getCell(x, y);
                    Object tile = cell == null ? null : cell.getTile();
                    hash = 31 * hash + System.identityHashCode(toBase.getOrDefault(tile, tile));
                }
            }
        }
        return hash;
    }
}
