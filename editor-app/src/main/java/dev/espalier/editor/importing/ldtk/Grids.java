package dev.espalier.editor.importing.ldtk;

import dev.espalier.ecs.level.IntGrid;
import dev.espalier.ecs.level.Tile;
import dev.espalier.ecs.level.TileGrid;
import dev.espalier.ecs.level.TileLayer;
import dev.espalier.ecs.level.Tileset;
import dev.espalier.editor.importing.draft.Draft;
import dev.espalier.editor.importing.draft.Node;
import dev.espalier.editor.importing.draft.Typed;
import dev.espalier.reflect.value.Value;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Imports an LDtk project's tilesets, and its layers' tiles and integer grids. */
final class Grids {
    private static final int FARTHEST = 1 << 29;

    private final Draft draft;
    private final Definitions definitions;
    private final Map<String, Draft.Item> tilesets = new HashMap<>();

    Grids(Draft draft, Definitions definitions) {
        this.draft = draft;
        this.definitions = definitions;
    }

    void addTilesets(Draft.Item root) {
        List<Node> all = definitions.all("tilesets").stream()
                .filter(it -> it.has("relPath"))
                .toList();
        if (!all.isEmpty()) {
            Draft.Item folder = draft.add("tilesets", "Tilesets", root);
            all.forEach(definition -> tileset(definition, folder));
        }
    }

    void fill(Node layer, Draft.Item item, int order) {
        Node definition = definitions.of(layer.get("layerDefUid"));
        boolean tiled = layer.has("__tilesetDefUid")
                || !layer.list("autoLayerTiles").isEmpty()
                || !layer.list("gridTiles").isEmpty();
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

    private Draft.Item tileset(Node definition, Draft.Item parent) {
        int size = Math.max(1, definition.count("tileGridSize", 16));
        Tileset tileset = new Tileset(draft.image(definition.get("relPath")), size, size, columns(definition));
        tileset.margin = definition.count("padding", 0);
        tileset.spacing = definition.count("spacing", 0);
        Draft.Item item = draft.add("tileset-" + definition.text("uid"), definition.text("identifier"), parent)
                .with(tileset);
        Map<String, Typed> notes = new LinkedHashMap<>();
        for (String key : List.of("customData", "enumTags")) {
            notes.put(
                    key,
                    Typed.of(
                            "list<any>",
                            Value.items(definition.list(key).stream()
                                    .map(Node::value)
                                    .toList())));
        }
        if (notes.values().stream().anyMatch(note -> !note.value().asList().isEmpty())) {
            item.withOwn("ldtk.TileNotes", notes);
        }
        InfoWriter.tags(definition.get("tags"), item);
        tilesets.put(definition.text("uid"), item);
        return item;
    }

    private static int columns(Node tileset) {
        double pitch = Math.max(1, tileset.number("tileGridSize", 16) + tileset.number("spacing", 0));
        int fitting = (int) Math.ceil((tileset.number("pxWid", 0) - 2 * tileset.number("padding", 0)) / pitch);
        return Math.max(1, tileset.count("__cWid", fitting));
    }

    private void tiles(Node layer, Node definition, Draft.Item item, int order) {
        // Before LDtk 0.6, only the definition named the tileset, and an automatic layer's had a key of its own.
        Node named = definition.get(layer.text("__type").equals("Tiles") ? "tilesetDefUid" : "autoTilesetDefUid");
        Node sheet = definitions.of(layer.get("__tilesetDefUid").or(named).or(definition.get("tilesetDefUid")));
        Draft.Item tileset = tilesets.get(sheet.text("uid"));
        if (tileset == null) {
            draft.warn(layer, "the tileset of the layer " + layer.text("__identifier") + " has no image file");
            tileset = tileset(sheet, item);
        }
        TileLayer tiles = new TileLayer();
        tiles.grid = grid(layer);
        tiles.opacity = LdtkProject.share(layer, "__opacity");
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
            for (Node placed : layer.list(key)) {
                int x = pixel(placed.get("px"), 0);
                int y = pixel(placed.get("px"), 1);
                int flips = placed.count("f", 0);
                draft.countTile(layer);
                List<Tile> stack = stacks.computeIfAbsent(
                        new TileGrid.Cell(Math.floorDiv(x, cell), Math.floorDiv(y, cell)), first -> new ArrayList<>(1));
                stack.add(Tile.of(0, placed.has("t") ? placed.count("t", 0) : idAt(placed.get("src"), sheet))
                        .withFlips((flips & 1) != 0, (flips & 2) != 0, false)
                        .withOffset(Math.floorMod(x, cell) + shiftX, Math.floorMod(y, cell) + shiftY)
                        .withOpacity(LdtkProject.share(placed, "a")));
            }
        }
        stacks.forEach((at, stack) -> tiles.set(at.x(), at.y(), stack.toArray(Tile[]::new)));
        item.withTiles(tiles, List.of(tileset));
    }

    private static int pixel(Node pair, int axis) {
        if (Math.abs(pair.numberAt(axis)) > FARTHEST) {
            throw pair.expected("a place within " + FARTHEST + " pixels of the level");
        }
        return (int) Math.round(pair.numberAt(axis));
    }

    private static int idAt(Node source, Node sheet) {
        int pitch = Math.max(1, sheet.count("tileGridSize", 16) + sheet.count("spacing", 0));
        int padding = sheet.count("padding", 0);
        return Math.max(
                0, (pixel(source, 1) - padding) / pitch * columns(sheet) + (pixel(source, 0) - padding) / pitch);
    }

    private static IntGrid numbers(Node layer, Node definition) {
        IntGrid numbers = new IntGrid();
        numbers.grid = grid(layer);
        numbers.opacity = LdtkProject.share(layer, "__opacity");
        numbers.visible = layer.get("visible").flag(true);
        for (Node meaning : definition.list("intGridValues")) {
            numbers.meanings.add(new IntGrid.Meaning(
                    meaning.count("value", numbers.meanings.size() + 1),
                    meaning.text("identifier"),
                    Typed.hex(meaning.get("color").color(-1))));
        }
        int width = layer.size("__cWid");
        int index = 0;
        for (Node value : layer.list("intGridCsv")) {
            numbers.set(index % width, index / width, (int) value.whole(0, Integer.MAX_VALUE));
            index++;
        }
        // Before LDtk 0.8, only the cells that were set were listed, counting from 0.
        for (Node cell : layer.has("intGridCsv") ? List.<Node>of() : layer.list("intGrid")) {
            int at = (int) cell.get("coordId").whole(0, FARTHEST);
            numbers.set(at % width, at / width, (int) cell.get("v").whole(-1, FARTHEST) + 1);
        }
        return numbers;
    }

    private static TileGrid grid(Node layer) {
        return new TileGrid(TileGrid.Kind.ORTHOGONAL, layer.size("__gridSize"), layer.size("__gridSize"));
    }
}
