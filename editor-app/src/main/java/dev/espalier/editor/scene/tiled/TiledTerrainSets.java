package dev.espalier.editor.scene.tiled;

import dev.espalier.ecs.internal.level.tiles.TiledTileConventions;
import dev.espalier.ecs.level.TerrainSet;
import dev.espalier.ecs.level.TerrainType;
import dev.espalier.ecs.level.TilesetDetails;
import dev.espalier.editor.scene.importing.ImportNode;
import dev.espalier.editor.scene.importing.TypedProperty;
import dev.espalier.reflect.value.Value;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Converts a tileset's terrain sets from any of Tiled's three formats. */
final class TiledTerrainSets {
    /** A tile's sides and corners, clockwise from the top. */
    private static final int PLACES = 8;

    /** The places of an old terrain's corners: top left, top right, bottom left and bottom right. */
    private static final List<Integer> CORNERS = List.of(7, 1, 5, 3);

    private final ImportNode tileset;
    private final TiledTileProperties properties;
    private final TilesetDetails details;

    TiledTerrainSets(ImportNode tileset, TiledTileProperties properties, TilesetDetails details) {
        this.tileset = tileset;
        this.properties = properties;
        this.details = details;
    }

    void addAll(Map<Integer, ImportNode> tiles) {
        if (!tileset.list("terrains").isEmpty()) {
            addTerrains(tiles);
        }
        tileset.list("wangsets").forEach(this::addWangSet);
    }

    private void addTerrains(Map<Integer, ImportNode> tiles) {
        String name = addSet(ImportNode.root(tileset.file(), Value.ofNull()), "corner", tileset.list("terrains"));
        tiles.forEach((id, tile) -> {
            if (tile.has("terrain")) {
                int[] places = new int[PLACES];
                List<ImportNode> corners = tile.get("terrain").commaItems();
                for (int i = 0; i < Math.min(corners.size(), CORNERS.size()); i++) {
                    ImportNode corner = corners.get(i);
                    places[CORNERS.get(i)] = corner.text().isEmpty() ? 0 : (int) corner.whole(-1, Short.MAX_VALUE) + 1;
                }
                details.terrainTiles.add(TiledTileConventions.marks(name, id, places));
            }
        });
    }

    private void addWangSet(ImportNode set) {
        // Before Tiled 1.5, edges and corners each numbered their own colours.
        List<ImportNode> edges = set.list("edgecolors");
        List<ImportNode> corners = set.list("cornercolors");
        String implied = edges.isEmpty() == corners.isEmpty() ? "mixed" : edges.isEmpty() ? "corner" : "edge";
        List<ImportNode> colors = Stream.of(edges, corners, set.list("colors"))
                .flatMap(List::stream)
                .toList();
        String name = addSet(set, set.has("type") ? set.text("type") : implied, colors);
        for (ImportNode tile : set.list("wangtiles")) {
            int[] places = places(tile.get("wangid"));
            for (int corner = 1; corner < PLACES; corner += 2) {
                places[corner] += places[corner] == 0 ? 0 : edges.size();
            }
            details.terrainTiles.add(TiledTileConventions.marks(name, tile.count("tileid", 0), places));
        }
    }

    private static int[] places(ImportNode wangId) {
        if (wangId.value() instanceof Value.Text text && text.value().matches("0x\\p{XDigit}{1,8}")) {
            long digits = Long.decode(text.value());
            return IntStream.range(0, PLACES)
                    .map(place -> (int) (digits >> (4 * place)) & 0xf)
                    .toArray();
        }
        List<ImportNode> listed = wangId.commaItems();
        if (listed.size() != PLACES) {
            throw wangId.expected(PLACES + " colours");
        }
        return listed.stream()
                .mapToInt(it -> (int) it.whole(0, Short.MAX_VALUE))
                .toArray();
    }

    /** Returns the name that the set was given. */
    private String addSet(ImportNode set, String type, List<ImportNode> colors) {
        List<TerrainType> terrains = new ArrayList<>();
        for (ImportNode color : colors) {
            int id = terrains.size() + 1;
            terrains.add(new TerrainType(
                    id,
                    color.text("name"),
                    TiledTileConventions.color(
                            color.text("color").isEmpty()
                                    ? ""
                                    : TypedProperty.hex(color.get("color").color(0)),
                            id),
                    (float) color.number("probability", 1),
                    (int) color.number("tile", -1),
                    color.text("class"),
                    properties.own(color.text("class"), List.of(color))));
        }
        ImportNode turns = tileset.get("transformations");
        String name = TiledTileConventions.freeSetName(set.text("name"), details);
        details.terrainSets.add(new TerrainSet(
                name,
                TiledTileConventions.kind(type),
                false,
                terrains,
                turns.get("hflip").flag(false),
                turns.get("vflip").flag(false),
                turns.get("rotate").flag(false),
                turns.get("preferuntransformed").flag(false),
                (int) set.number("tile", -1),
                set.text("class"),
                properties.own(set.text("class"), List.of(set)),
                List.of()));
        return name;
    }
}
