package dev.espalier.ecs.internal.level.tiles;

import dev.espalier.ecs.level.TerrainSet;
import dev.espalier.ecs.level.TerrainTile;
import dev.espalier.ecs.level.TileProperty;
import dev.espalier.ecs.level.TileShape;
import dev.espalier.ecs.level.TilesetDetails;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Translates Tiled's way of describing tiles, for the importer and for the data that earlier imports stored. */
public final class TiledTileConventions {
    /** For each of the nine places of a tile, its position in Tiled's list, which runs clockwise from the top. */
    private static final int[] CLOCKWISE = {7, 0, 1, 6, -1, 2, 5, 4, 3};

    private static final List<String> COLORS =
            List.of("#ff5c5c", "#4cd964", "#4c9aff", "#ffb020", "#c77dff", "#22d3ee", "#ff7ab8", "#d9e021");

    private TiledTileConventions() {}

    public static TerrainTile marks(String set, int tile, int[] clockwise) {
        return new TerrainTile(
                set,
                tile,
                IntStream.of(CLOCKWISE)
                        .mapToObj(at -> at >= 0 && at < clockwise.length ? clockwise[at] : 0)
                        .toList());
    }

    public static TerrainSet.Kind kind(String type) {
        return switch (type) {
            case "corner" -> TerrainSet.Kind.CORNER;
            case "edge" -> TerrainSet.Kind.EDGE;
            default -> TerrainSet.Kind.MIXED;
        };
    }

    /** The given colour, or for a terrain that has none, one that differs from its neighbours'. */
    public static String color(String given, int terrain) {
        return given.isEmpty() ? COLORS.get(Math.floorMod(terrain - 1, COLORS.size())) : given;
    }

    /** Tiled lets sets share a name, or have none. */
    public static String freeSetName(String wanted, TilesetDetails details) {
        Set<String> taken = details.terrainSets.stream()
                .flatMap(set -> Stream.concat(Stream.of(set.name()), set.formerNames().stream()))
                .collect(Collectors.toSet());
        String stem = wanted.isEmpty() ? "Terrains" : wanted;
        String name = stem;
        for (int i = details.terrainSets.size() + 1; taken.contains(name); i++) {
            name = stem + " " + i;
        }
        return name;
    }

    /** A shape with the class and properties of the layer that holds a tile's shapes, where it has none of its own. */
    public static TileShape inLayer(TileShape shape, String className, List<TileProperty> properties) {
        Map<String, TileProperty> all = new LinkedHashMap<>();
        Stream.concat(properties.stream(), shape.properties().stream()).forEach(it -> all.put(it.name(), it));
        return shape.withClass(shape.className().isEmpty() ? className : shape.className(), List.copyOf(all.values()));
    }
}
