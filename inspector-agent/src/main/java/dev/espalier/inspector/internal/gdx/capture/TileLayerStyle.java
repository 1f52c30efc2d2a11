package dev.espalier.inspector.internal.gdx.capture;

import com.badlogic.gdx.graphics.Color;
import com.badlogic.gdx.maps.tiled.TiledMapTileLayer;
import dev.espalier.inspector.internal.engines.common.EngineReflection;
import java.lang.reflect.Method;
import java.util.Arrays;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/** Reads the properties of a tile layer that came with later releases of libGDX, or changed their type. */
final class TileLayerStyle {
    private static final Map<String, Optional<Method>> GETTERS = new ConcurrentHashMap<>();

    private TileLayerStyle() {}

    /** How far the renderers move a layer, for a view whose left edge is here. */
    static double offsetX(TiledMapTileLayer layer, float unitScale, float viewX) {
        return number(layer, "getRenderOffsetX", 0) * unitScale - viewX * (number(layer, "getParallaxX", 1) - 1);
    }

    static double offsetY(TiledMapTileLayer layer, float unitScale, float viewY) {
        return -number(layer, "getRenderOffsetY", 0) * unitScale - viewY * (number(layer, "getParallaxY", 1) - 1);
    }

    /** A new colour, with the layer's opacity. */
    static Color tint(TiledMapTileLayer layer) {
        Color tint = new Color(property(layer, "getCombinedTintColor") instanceof Color own ? own : Color.WHITE);
        return tint.mul(1, 1, 1, layer.getOpacity());
    }

    static int tileWidth(TiledMapTileLayer layer) {
        return (int) number(layer, "getTileWidth", 0);
    }

    static int tileHeight(TiledMapTileLayer layer) {
        return (int) number(layer, "getTileHeight", 0);
    }

    private static float number(TiledMapTileLayer layer, String getter, float otherwise) {
        return property(layer, getter) instanceof Number number ? number.floatValue() : otherwise;
    }

    private static @Nullable Object property(TiledMapTileLayer layer, String getter) {
        Optional<Method> method = GETTERS.computeIfAbsent(
                getter,
                name -> Arrays.stream(TiledMapTileLayer.class.getMethods())
                        .filter(each -> each.getName().equals(name) && each.getParameterCount() == 0)
                        .findFirst());
        return method.isEmpty() ? null : EngineReflection.call(method.get(), layer);
    }
}
