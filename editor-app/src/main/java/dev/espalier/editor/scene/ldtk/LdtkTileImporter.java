package dev.espalier.editor.scene.ldtk;

import dev.espalier.ecs.level.IntGrid;
import dev.espalier.ecs.level.Tile;
import dev.espalier.ecs.level.TileGrid;
import dev.espalier.ecs.level.TileInfo;
import dev.espalier.ecs.level.TileLayer;
import dev.espalier.ecs.level.Tileset;
import dev.espalier.ecs.level.TilesetDetails;
import dev.espalier.editor.scene.importing.ImportNode;
import dev.espalier.editor.scene.importing.SceneDraft;
import dev.espalier.editor.scene.importing.TypedProperty;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** Imports an LDtk project's tilesets, and its layers' tiles and integer grids. */
final class LdtkTileImporter {
    private static final int MAX_DISTANCE = 1 << 29;

    private final SceneDraft draft;
    private final LdtkDefinitions definitions;
    private final Map<String, SceneDraft.Item> tilesets = new HashMap<>();

    LdtkTileImporter(SceneDraft draft, LdtkDefinitions definitions) {
        this.draft = draft;
        this.definitions = definitions;
    }

    void addTilesets(SceneDraft.Item root) {
        List<ImportNode> all = definitions.all("tilesets").stream()
                .filter(it -> it.has("relPath"))
                .toList();
        if (!all.isEmpty()) {
            SceneDraft.Item folder = draft.add("tilesets", "Tilesets", root);
            all.forEach(definition -> tileset(definition, folder));
        }
    }

    static boolean hasTiles(ImportNode layer) {
        return layer.has("__tilesetDefUid")
                || !layer.list("autoLayerTiles").isEmpty()
                || !layer.list("gridTiles").isEmpty();
    }

    /** The definition of a layer's tileset. */
    static ImportNode sheetOf(ImportNode layer, LdtkDefinitions definitions) {
        ImportNode definition = definitions.of(layer.get("layerDefUid"));
        // Before LDtk 0.6, only the definition named the tileset, and an automatic layer's had a key of its own.
        ImportNode named = definition.get(layer.text("__type").equals("Tiles") ? "tilesetDefUid" : "autoTilesetDefUid");
        return definitions.of(layer.get("__tilesetDefUid").or(named).or(definition.get("tilesetDefUid")));
    }

    void fill(ImportNode layer, SceneDraft.Item item, int order) {
        ImportNode definition = definitions.of(layer.get("layerDefUid"));
        boolean tiled = hasTiles(layer);
        if (tiled) {
            tiles(layer, definition, item, order);
        }
        if (layer.text("__type").equals("IntGrid")) {
            IntGrid numbers = numbers(layer, definition);
            numbers.visible &= !tiled;
            numbers.order = order;
            item.with(numbers);
        }
    }

    private SceneDraft.Item tileset(ImportNode definition, SceneDraft.Item parent) {
        int size = Math.max(1, definition.count("tileGridSize", 16));
        Tileset tileset = new Tileset(draft.image(definition.get("relPath")), size, size, columns(definition));
        tileset.margin = definition.count("padding", 0);
        tileset.spacing = definition.count("spacing", 0);
        SceneDraft.Item item = draft.add("tileset-" + definition.text("uid"), definition.text("identifier"), parent)
                .with(tileset);
        TilesetDetails details = details(definition);
        if (!details.isEmpty()) {
            item.with(details);
        }
        LdtkInfoWriter.tags(definition.get("tags"), item);
        tilesets.put(definition.text("uid"), item);
        return item;
    }

    private static TilesetDetails details(ImportNode tileset) {
        Map<Integer, TileInfo> tiles = new TreeMap<>();
        for (ImportNode note : tileset.list("customData")) {
            int id = note.count("tileId", 0);
            tiles.put(id, TileInfo.of(id).withCustomData(note.text("data")));
        }
        Map<Integer, List<String>> tags = new HashMap<>();
        for (ImportNode tag : tileset.list("enumTags")) {
            for (ImportNode id : tag.list("tileIds")) {
                tags.computeIfAbsent((int) id.whole(0, Integer.MAX_VALUE), first -> new ArrayList<>())
                        .add(tag.text("enumValueId"));
            }
        }
        tags.forEach((id, names) ->
                tiles.put(id, tiles.getOrDefault(id, TileInfo.of(id)).withTags(names)));
        TilesetDetails details = new TilesetDetails();
        tiles.values().stream().filter(tile -> !tile.isPlain()).forEach(details.tiles::add);
        return details;
    }

    static int columns(ImportNode tileset) {
        double pitch = Math.max(1, tileset.number("tileGridSize", 16) + tileset.number("spacing", 0));
        int fitting = (int) Math.ceil((tileset.number("pxWid", 0) - 2 * tileset.number("padding", 0)) / pitch);
        return Math.max(1, tileset.count("__cWid", fitting));
    }

    private void tiles(ImportNode layer, ImportNode definition, SceneDraft.Item item, int order) {
        ImportNode sheet = sheetOf(layer, definitions);
        SceneDraft.Item tileset = tilesets.get(sheet.text("uid"));
        if (tileset == null) {
            draft.warn(layer, "the tileset of the layer " + layer.text("__identifier") + " has no image file");
            tileset = tileset(sheet, item);
        }
        TileLayer tiles = new TileLayer();
        tiles.grid = grid(layer);
        tiles.opacity = LdtkProjectImporter.fraction(layer, "__opacity");
        tiles.visible = layer.get("visible").flag(true);
        tiles.order = order;
        Map<TileGrid.Cell, List<Tile>> stacks = new HashMap<>();
        int cell = layer.size("__gridSize");
        int spare = cell - sheet.count("tileGridSize", cell);
        for (String key : List.of("autoLayerTiles", "gridTiles")) {
            // Only tiles that were placed by hand follow the layer's pivot.
            int room = key.equals("gridTiles") ? spare : 0;
            int shiftX = (int) (room * definition.number("tilePivotX", 0));
            int shiftY = (int) (room * definition.number("tilePivotY", 0)) - spare;
            for (ImportNode placed : layer.list(key)) {
                int x = pixel(placed.get("px"), 0);
                int y = pixel(placed.get("px"), 1);
                int flips = placed.count("f", 0);
                draft.countTile(layer);
                List<Tile> stack = stacks.computeIfAbsent(
                        new TileGrid.Cell(Math.floorDiv(x, cell), Math.floorDiv(y, cell)), first -> new ArrayList<>(1));
                stack.add(Tile.of(0, placed.has("t") ? placed.count("t", 0) : idAt(placed.get("src"), sheet))
                        .withFlips((flips & 1) != 0, (flips & 2) != 0, false)
                        .withOffset(Math.floorMod(x, cell) + shiftX, Math.floorMod(y, cell) + shiftY)
                        .withOpacity(LdtkProjectImporter.fraction(placed, "a")));
            }
        }
        stacks.forEach((at, stack) -> tiles.set(at.x(), at.y(), stack.toArray(Tile[]::new)));
        item.withTiles(tiles, List.of(tileset));
    }

    private static int pixel(ImportNode pair, int axis) {
        if (Math.abs(pair.numberAt(axis)) > MAX_DISTANCE) {
            throw pair.expected("a place within " + MAX_DISTANCE + " pixels of the level");
        }
        return (int) Math.round(pair.numberAt(axis));
    }

    private static int idAt(ImportNode source, ImportNode sheet) {
        int pitch = Math.max(1, sheet.count("tileGridSize", 16) + sheet.count("spacing", 0));
        int padding = sheet.count("padding", 0);
        return Math.max(
                0, (pixel(source, 1) - padding) / pitch * columns(sheet) + (pixel(source, 0) - padding) / pitch);
    }

    private static IntGrid numbers(ImportNode layer, ImportNode definition) {
        IntGrid numbers = new IntGrid();
        numbers.grid = grid(layer);
        numbers.opacity = LdtkProjectImporter.fraction(layer, "__opacity");
        numbers.visible = layer.get("visible").flag(true);
        for (ImportNode meaning : definition.list("intGridValues")) {
            numbers.meanings.add(new IntGrid.Meaning(
                    meaning.count("value", numbers.meanings.size() + 1),
                    meaning.text("identifier"),
                    TypedProperty.hex(meaning.get("color").color(-1))));
        }
        int width = layer.size("__cWid");
        int index = 0;
        for (ImportNode value : layer.list("intGridCsv")) {
            numbers.set(index % width, index / width, (int) value.whole(0, Integer.MAX_VALUE));
            index++;
        }
        // Before LDtk 0.8, only the cells that were set were listed, counting from 0.
        for (ImportNode cell : layer.has("intGridCsv") ? List.<ImportNode>of() : layer.list("intGrid")) {
            int at = (int) cell.get("coordId").whole(0, MAX_DISTANCE);
            numbers.set(at % width, at / width, (int) cell.get("v").whole(-1, MAX_DISTANCE) + 1);
        }
        return numbers;
    }

    private static TileGrid grid(ImportNode layer) {
        return new TileGrid(TileGrid.Kind.ORTHOGONAL, layer.size("__gridSize"), layer.size("__gridSize"));
    }
}
