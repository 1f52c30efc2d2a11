package dev.espalier.inspector.internal.gdx.maps;

import dev.espalier.reflect.internal.json.JsonValueReader;
import dev.espalier.reflect.value.Value;
import java.nio.charset.StandardCharsets;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Says how much of the game's heap a loader may take for a map, before it is let at the file. */
final class MapMemoryEstimate {
    /** A cell, its place in the layer's array, and its number while it is read. */
    private static final int BYTES_PER_CELL = 32;

    private static final int BYTES_PER_CHARACTER = 8;
    private static final Pattern LAYER = Pattern.compile("<layer\\s[^>]*");
    private static final Pattern SIDE = Pattern.compile("\\s(?:width|height)\\s*=\\s*[\"'](\\d+)");

    private MapMemoryEstimate() {}

    static long bytesFor(byte[] map) {
        String text = new String(map, StandardCharsets.UTF_8);
        double cells = 0;
        if (text.stripLeading().startsWith("{")) {
            cells = cellsIn(JsonValueReader.parse(text));
        }
        for (Matcher layer = LAYER.matcher(text); layer.find(); ) {
            cells += SIDE.matcher(layer.group())
                    .results()
                    .mapToDouble(side -> Double.parseDouble(side.group(1)) + 1)
                    .reduce(1, (one, other) -> one * other);
        }
        return (long) Math.min(1e15, cells * BYTES_PER_CELL + (double) map.length * BYTES_PER_CHARACTER);
    }

    private static double cellsIn(Value parent) {
        if (!(parent instanceof Value.Struct keys)) {
            return 0;
        }
        if (keys.get("layers") instanceof Value.Items layers) {
            return layers.items().stream()
                    .mapToDouble(MapMemoryEstimate::cellsIn)
                    .sum();
        }
        return keys.has("width") && keys.has("height")
                ? Math.abs(
                        (keys.get("width").asDouble() + 1) * (keys.get("height").asDouble() + 1))
                : 0;
    }
}
