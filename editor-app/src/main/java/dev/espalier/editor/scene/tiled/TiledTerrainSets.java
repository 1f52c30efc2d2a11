package dev.espalier.editor.scene.tiled;

import dev.espalier.editor.scene.importing.ImportNode;
import dev.espalier.editor.scene.importing.TypedProperty;
import dev.espalier.reflect.value.Value;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Converts a tileset's terrain sets from any of Tiled's three formats to plain data in the current one. */
final class TiledTerrainSets {
    /** A tile's sides and corners, clockwise from the top. */
    private static final int PLACES = 8;

    /** The places of an old terrain's corners: top left, top right, bottom left and bottom right. */
    private static final List<Integer> CORNERS = List.of(7, 1, 5, 3);

    private final TiledTilesetImporter notes;

    TiledTerrainSets(TiledTilesetImporter notes) {
        this.notes = notes;
    }

    List<TypedProperty> of(ImportNode tileset, Map<Integer, ImportNode> tiles) {
        List<TypedProperty> sets = new ArrayList<>();
        if (!tileset.list("terrains").isEmpty()) {
            sets.add(fromTerrains(tileset, tiles));
        }
        tileset.list("wangsets").forEach(set -> sets.add(fromWangSet(set)));
        return sets;
    }

    private TypedProperty fromTerrains(ImportNode tileset, Map<Integer, ImportNode> tiles) {
        List<Value> marked = new ArrayList<>();
        tiles.forEach((id, tile) -> {
            if (tile.has("terrain")) {
                int[] places = new int[PLACES];
                List<ImportNode> corners = tile.get("terrain").commaItems();
                for (int i = 0; i < Math.min(corners.size(), CORNERS.size()); i++) {
                    ImportNode corner = corners.get(i);
                    places[CORNERS.get(i)] = corner.text().isEmpty() ? 0 : (int) corner.whole(-1, Short.MAX_VALUE) + 1;
                }
                marked.add(tile(id, places));
            }
        });
        ImportNode set = ImportNode.root(
                tileset.file(), Value.struct().put("name", "Terrains").build());
        return set(set, "corner", tileset.list("terrains"), marked);
    }

    private TypedProperty fromWangSet(ImportNode set) {
        // Before Tiled 1.5, edges and corners each numbered their own colours.
        List<ImportNode> edges = set.list("edgecolors");
        List<ImportNode> corners = set.list("cornercolors");
        List<Value> marked = new ArrayList<>();
        for (ImportNode tile : set.list("wangtiles")) {
            int[] places = places(tile.get("wangid"));
            for (int corner = 1; corner < PLACES; corner += 2) {
                places[corner] += places[corner] == 0 ? 0 : edges.size();
            }
            marked.add(tile(tile.count("tileid", 0), places));
        }
        String implied = edges.isEmpty() == corners.isEmpty() ? "mixed" : edges.isEmpty() ? "corner" : "edge";
        List<ImportNode> colors = Stream.of(edges, corners, set.list("colors"))
                .flatMap(List::stream)
                .toList();
        return set(set, set.has("type") ? set.text("type") : implied, colors, marked);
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

    private static Value tile(int id, int[] places) {
        return Value.struct()
                .put("tile", id)
                .put(
                        "colors",
                        Value.items(IntStream.of(places).mapToObj(Value::of).toList()))
                .build();
    }

    private TypedProperty set(ImportNode set, String type, List<ImportNode> colors, List<Value> tiles) {
        Map<String, TypedProperty> fields = head(set);
        fields.put("type", TypedProperty.of(type));
        fields.put("colors", TypedProperty.list(colors.stream().map(this::color).toList()));
        fields.put("tiles", TypedProperty.of("list<any>", Value.items(tiles)));
        return notes.data("TiledTerrainSet", fields);
    }

    private TypedProperty color(ImportNode color) {
        Map<String, TypedProperty> fields = head(color);
        fields.put("color", TypedProperty.color(color.get("color")));
        fields.put("probability", TypedProperty.of((float) color.number("probability", 1)));
        return notes.data("TiledTerrainColor", fields);
    }

    private Map<String, TypedProperty> head(ImportNode holder) {
        Map<String, TypedProperty> fields = new LinkedHashMap<>();
        fields.put("name", TypedProperty.of(holder.text("name")));
        fields.put("tile", TypedProperty.of((int) holder.number("tile", -1)));
        notes.describe(fields, "TiledTerrainProperties", holder.text("class"), List.of(holder));
        return fields;
    }
}
