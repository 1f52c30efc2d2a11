package dev.espalier.inspector.internal.gdx.maps;

import com.badlogic.gdx.maps.MapLayer;
import com.badlogic.gdx.maps.MapObject;
import com.badlogic.gdx.maps.MapProperties;
import com.badlogic.gdx.maps.tiled.TiledMap;
import com.badlogic.gdx.maps.tiled.TiledMapTile;
import com.badlogic.gdx.maps.tiled.TiledMapTileSet;
import com.badlogic.gdx.utils.Array;
import dev.espalier.reflect.internal.access.ReflectiveFields;
import java.lang.reflect.Field;
import java.lang.reflect.Method;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Reaches the members of libGDX's map classes that only some releases have, or that have no setter. */
final class MapMembers {
    private static final ClassValue<Map<String, Field>> FIELDS = new ClassValue<>() {
        @Override
        protected Map<String, Field> computeValue(Class<?> type) {
            Map<String, Field> fields = new LinkedHashMap<>();
            for (Field field : ReflectiveFields.of(type)) {
                if (isLibGdx(field.getDeclaringClass()) && field.trySetAccessible()) {
                    fields.put(field.getName(), field);
                }
            }
            return fields;
        }
    };

    private MapMembers() {}

    static boolean isLibGdx(Class<?> type) {
        return type.getName().startsWith("com.badlogic.gdx.");
    }

    /** A public method that has no overloads; null if this release lacks it. */
    static @Nullable Method method(Class<?> type, String name) {
        return Arrays.stream(type.getMethods())
                .filter(method -> method.getName().equals(name))
                .findFirst()
                .orElse(null);
    }

    /** The instance fields that libGDX declares for an object. */
    static Collection<Field> fields(Object owner) {
        return FIELDS.get(owner.getClass()).values();
    }

    static boolean has(Object owner, String field) {
        return FIELDS.get(owner.getClass()).containsKey(field);
    }

    static Field field(Object owner, String name) {
        return Objects.requireNonNull(FIELDS.get(owner.getClass()).get(name), name);
    }

    /** Null also if this release has no such field. */
    static @Nullable Object find(Object owner, String field) {
        return has(owner, field) ? ReflectiveFields.get(field(owner, field), owner) : null;
    }

    /** Does nothing if this release has no such field. */
    static void set(Object owner, String field, @Nullable Object value) {
        if (has(owner, field)) {
            ReflectiveFields.set(field(owner, field), owner, value);
        }
    }

    /** The items of a {@code MapLayers}, a {@code MapObjects} or a {@code TiledMapTileSets}; none for null. */
    static <T> List<T> items(@Nullable Object container, Class<T> type) {
        List<T> items = new ArrayList<>();
        if (container != null && ReflectiveFields.get(itemsField(container), container) instanceof Array<?> array) {
            for (int i = 0; i < array.size; i++) {
                items.add(type.cast(array.get(i)));
            }
        }
        return items;
    }

    static Field itemsField(Object container) {
        return fields(container).iterator().next();
    }

    /** The layers directly in a map or a group. */
    static List<MapLayer> layersIn(Object parent) {
        return items(find(parent, "layers"), MapLayer.class);
    }

    /** The layers at any depth, each group before what it holds. */
    static List<MapLayer> allLayers(Object parent) {
        List<MapLayer> all = new ArrayList<>();
        for (MapLayer layer : layersIn(parent)) {
            all.add(layer);
            all.addAll(allLayers(layer));
        }
        return all;
    }

    /** The objects of a layer, or the collision shapes of a tile. */
    static List<MapObject> objectsIn(Object owner) {
        return items(find(owner, "objects"), MapObject.class);
    }

    static List<TiledMapTileSet> tilesets(TiledMap map) {
        return items(map.getTileSets(), TiledMapTileSet.class);
    }

    static List<TiledMapTile> tiles(TiledMapTileSet tileset) {
        List<TiledMapTile> tiles = new ArrayList<>();
        tileset.iterator().forEachRemaining(tiles::add);
        return tiles;
    }

    /** A copy of the properties of anything that has them, or of a {@code MapProperties} itself. */
    static Map<String, @Nullable Object> properties(Object owner) {
        Map<String, @Nullable Object> copy = new LinkedHashMap<>();
        if ((owner instanceof MapProperties ? owner : find(owner, "properties")) instanceof MapProperties all) {
            all.getKeys().forEachRemaining(key -> copy.put(key, all.get(key)));
        }
        return copy;
    }
}
