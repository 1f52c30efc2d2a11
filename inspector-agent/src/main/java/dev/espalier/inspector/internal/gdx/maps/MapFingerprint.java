package dev.espalier.inspector.internal.gdx.maps;

import com.badlogic.gdx.maps.MapLayer;
import com.badlogic.gdx.maps.MapObject;
import com.badlogic.gdx.maps.MapProperties;
import com.badlogic.gdx.maps.tiled.TiledMap;
import com.badlogic.gdx.maps.tiled.TiledMapTile;
import com.badlogic.gdx.maps.tiled.TiledMapTileLayer;
import com.badlogic.gdx.maps.tiled.TiledMapTileSet;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** Enough of a map to tell how much another is like it, on any thread. */
final class MapFingerprint {
    private final Set<String> facts = new HashSet<>();

    /** By layer, the columns of cells as numbers, with 0 for an empty one. */
    private final Map<String, int[][]> cells = new HashMap<>();

    /** On the thread that has the map. */
    MapFingerprint(TiledMap map) {
        MapMembers.properties(map).forEach((key, value) -> facts.add(key + "=" + textOf(value)));
        for (TiledMapTileSet tileset : MapMembers.tilesets(map)) {
            facts.add("tileset " + tileset.getName() + propertiesOf(tileset));
            for (TiledMapTile tile : MapMembers.tiles(tileset)) {
                if (!MapMembers.properties(tile).isEmpty()) {
                    facts.add("tile " + tile.getId() + propertiesOf(tile));
                }
            }
        }
        int place = 0;
        for (MapLayer layer : MapMembers.allLayers(map)) {
            facts.add("layer " + layer.getName());
            facts.add("layer " + place++ + " " + layer.getName() + layer.isVisible() + layer.getOpacity()
                    + MapMembers.find(layer, "offsetX") + MapMembers.find(layer, "offsetY") + propertiesOf(layer));
            for (MapObject object : MapMembers.objectsIn(layer)) {
                facts.add("object " + object.getProperties().get("id") + object.getName());
                facts.add("object " + object.getName() + object.isVisible() + propertiesOf(object));
            }
            if (layer instanceof TiledMapTileLayer tiles) {
                String name = String.valueOf(layer.getName());
                cells.put(cells.containsKey(name) ? name + place : name, numbersOf(tiles));
            }
        }
    }

    private static String propertiesOf(Object owner) {
        Map<String, String> sorted = new TreeMap<>();
        MapMembers.properties(owner).forEach((key, value) -> sorted.put(key, textOf(value)));
        return sorted.toString();
    }

    /** A value of the game's own class is not asked for its text. */
    private static String textOf(@Nullable Object value) {
        return value instanceof MapProperties
                ? String.valueOf(MapMembers.properties(value).size())
                : value instanceof String || value instanceof Number || value instanceof Boolean
                        ? value.toString()
                        : "";
    }

    private static int[][] numbersOf(TiledMapTileLayer layer) {
        int[][] numbers = new int[layer.getWidth()][layer.getHeight()];
        for (int x = 0; x < numbers.length; x++) {
            for (int y = 0; y < numbers[x].length; y++) {
                TiledMapTileLayer.Cell cell = layer.getCell(x, y);
                if (cell != null && cell.getTile() != null) {
                    int flips = (cell.getFlipHorizontally() ? 4 : 0) + (cell.getFlipVertically() ? 8 : 0);
                    numbers[x][y] = (cell.getTile().getId() << 4) + flips + cell.getRotation();
                }
            }
        }
        return numbers;
    }

    /** From 0 for nothing in common to 1 for no difference. */
    double likeness(MapFingerprint other) {
        long shared = facts.stream().filter(other.facts::contains).count();
        long all = facts.size() + other.facts.size() - shared;
        long sameCells = 0;
        long filled = 0;
        Set<String> layers = new HashSet<>(cells.keySet());
        layers.addAll(other.cells.keySet());
        for (String layer : layers) {
            int[][] own = cells.getOrDefault(layer, new int[0][]);
            int[][] others = other.cells.getOrDefault(layer, new int[0][]);
            for (int x = 0; x < Math.max(own.length, others.length); x++) {
                int[] one = x < own.length ? own[x] : new int[0];
                int[] two = x < others.length ? others[x] : new int[0];
                for (int y = 0; y < Math.max(one.length, two.length); y++) {
                    int a = y < one.length ? one[y] : 0;
                    int b = y < two.length ? two[y] : 0;
                    filled += a != 0 || b != 0 ? 1 : 0;
                    sameCells += a != 0 && a == b ? 1 : 0;
                }
            }
        }
        double ofFacts = all == 0 ? 1 : (double) shared / all;
        return filled == 0 ? ofFacts : (ofFacts + (double) sameCells / filled) / 2;
    }
}
