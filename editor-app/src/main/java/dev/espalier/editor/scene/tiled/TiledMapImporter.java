package dev.espalier.editor.scene.tiled;

import dev.espalier.ecs.draw.Area;
import dev.espalier.ecs.internal.inspect.viewport.ImportMarks;
import dev.espalier.ecs.internal.level.cells.CellContent;
import dev.espalier.ecs.internal.level.cells.CellFiller;
import dev.espalier.ecs.internal.level.cells.Cells;
import dev.espalier.ecs.internal.level.cells.LayerCells;
import dev.espalier.ecs.level.LayerParallax;
import dev.espalier.ecs.level.Shape;
import dev.espalier.ecs.level.Sprite;
import dev.espalier.ecs.level.Tile;
import dev.espalier.ecs.level.TileGrid;
import dev.espalier.ecs.level.TileLayer;
import dev.espalier.ecs.level.Transform2D;
import dev.espalier.editor.scene.importing.ImageSize;
import dev.espalier.editor.scene.importing.ImportNode;
import dev.espalier.editor.scene.importing.SceneDraft;
import dev.espalier.editor.scene.importing.TypedProperty;
import dev.espalier.reflect.value.Value;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Imports a Tiled map as a scene: a root, and under it an entity for each tileset and each layer. */
public final class TiledMapImporter {
    private static final int MAX_SHIFT = 1 << 29;
    private static final int RECENT_GIDS = 1 << 12;

    private final ImportNode map;
    private final SceneDraft draft;
    private final TiledProjection projection;
    private final TiledTilesetIndex tilesets;
    private final TiledPropertyImporter properties;
    private final TiledObjectImporter objects;
    private final TiledTilesetImporter notes;
    private final TiledBackground backdrop;
    private final TiledGidDecoder gids;
    private final List<SceneDraft.Item> tilesetItems = new ArrayList<>();
    private final TiledPictureArea picture = new TiledPictureArea();
    private final Map<Integer, CellContent> contents = new HashMap<>();
    private final int[] recentGids = new int[RECENT_GIDS];
    private final @Nullable CellContent[] recentContents = new CellContent[RECENT_GIDS];
    private final TileLayer oneCell = new TileLayer();
    private int order;

    private TiledMapImporter(ImportNode map, SceneDraft draft) {
        this.map = map;
        this.draft = draft;
        projection = TiledProjection.of(map, draft);
        tilesets = new TiledTilesetIndex(map.list("tilesets"), draft);
        properties = new TiledPropertyImporter(map, draft);
        TiledTemplateCache templates = new TiledTemplateCache();
        objects = new TiledObjectImporter(draft, projection, tilesets, properties, templates);
        notes = new TiledTilesetImporter(draft, properties, templates);
        backdrop = new TiledBackground(draft, projection);
        gids = new TiledGidDecoder(draft);
    }

    /** Reads a map, or a tileset by itself. */
    public static void read(ImportNode root, SceneDraft draft) {
        String type = root.text("type");
        if (type.equals("tileset")) {
            new TiledTilesetImporter(draft, new TiledPropertyImporter(root, draft), new TiledTemplateCache())
                    .fill(new ParsedTiledTileset(root, draft), draft.add("tileset", root.text("name"), null));
        } else if (type.equals("map") || (type.isEmpty() && root.has("layers"))) {
            new TiledMapImporter(root, draft).build();
        } else if (root.has("maps")) {
            throw root.fault("this is a Tiled world, which only places maps; open each of its maps");
        } else {
            throw root.fault(
                    type.equals("template")
                            ? "this is a Tiled template; open a map that uses it"
                            : "this is not a scene, a pack, a Tiled map or an LDtk project");
        }
        unknown(root, draft);
    }

    private static void unknown(ImportNode holder, SceneDraft draft) {
        holder.list(TmxReader.UNKNOWN)
                .forEach(it -> draft.warn(
                        it,
                        "the element <" + it.text("name")
                                + "> is left out of the scene; a save in the map's own syntax keeps it"));
        List.of("layers", "objects").forEach(key -> holder.list(key).forEach(part -> unknown(part, draft)));
    }

    private void build() {
        if (!map.get("infinite").flag(false)) {
            backdrop.span(map);
        }
        SceneDraft.Item root = draft.addRoot("map", backdrop.bottom());
        properties.give(root, map.text("class"), List.of(map));
        properties.giveProject(root);
        describe(root);
        SceneDraft.Item folder = tilesets.all().isEmpty() ? null : draft.add("tilesets", "Tilesets", root);
        tilesets.all().forEach(range -> tilesetItems.add(tileset(range.sheet(), range.index(), folder)));
        layers(map, root, TiledLayerStyle.PLAIN, new Shape.Vertex(0, 0), new LayerParallax());
        Area shown = picture.of(map, projection);
        draft.setPictureArea(shown);
        backdrop.finish(map, root, shown);
        int index = tilesetItems.size();
        for (ParsedTiledTileset sheet : tilesets.unlisted()) {
            tileset(sheet, index++, folder == null ? root : folder);
        }
    }

    private SceneDraft.Item tileset(ParsedTiledTileset sheet, int index, SceneDraft.@Nullable Item parent) {
        SceneDraft.Item item = draft.add("tileset-" + (index + 1), sheet.node.text("name"), parent);
        notes.fill(sheet, item);
        unknown(sheet.node, draft);
        return item;
    }

    private void describe(SceneDraft.Item root) {
        Map<String, TypedProperty> fields = new LinkedHashMap<>();
        fields.put("orientation", TypedProperty.text(map.get("orientation"), "orthogonal"));
        fields.put("infinite", TypedProperty.flag(map.get("infinite")));
        List.of("width", "height", "tilewidth", "tileheight")
                .forEach(key -> fields.put(key, TypedProperty.of(map.count(key, 0))));
        List.of("parallaxoriginx", "parallaxoriginy")
                .forEach(key -> fields.put(key, TypedProperty.of((float) map.number(key, 0))));
        fields.put("skewx", TypedProperty.of(projection.skewX()));
        fields.put("skewy", TypedProperty.of(projection.skewY()));
        root.withOwn(ImportMarks.TILED_MAP, fields);
    }

    private void layers(
            ImportNode group,
            SceneDraft.Item parent,
            TiledLayerStyle inherited,
            Shape.Vertex origin,
            LayerParallax above) {
        for (ImportNode layer : group.list("layers")) {
            String type = layer.text("type");
            TiledLayerStyle look = inherited.under(layer);
            SceneDraft.Item item =
                    draft.add(layer.has("id") ? "layer-" + layer.count("id", 0) : "layer", layer.text("name"), parent);
            boolean onGrid = type.equals("tilelayer") || type.equals("objectgroup");
            // An old image layer has its offset in x and y.
            Transform2D place = new Transform2D(
                    (float) layer.number("offsetx", onGrid ? 0 : layer.number("x", 0))
                            + (onGrid ? projection.originX() : 0),
                    (float) layer.number("offsety", onGrid ? 0 : layer.number("y", 0)));
            Shape.Vertex at = new Shape.Vertex(origin.x() + place.x, origin.y() + place.y);
            if (!type.equals("group")) {
                picture.addOffset(at.x() - (onGrid ? projection.originX() : 0), at.y());
            }
            properties.give(item.with(place), layer.text("class"), List.of(layer));
            LayerParallax parallax = parallax(layer, item, origin, above);
            effects(layer, item);
            switch (type) {
                case "group" -> layers(layer, item, look, at, parallax);
                case "tilelayer" -> tiles(layer, item, look);
                case "objectgroup" -> objects(layer, item, look);
                case "imagelayer" -> image(layer, item, look, at);
                default -> draft.warn(layer, "a layer of the type \"" + type + "\" is left empty");
            }
        }
    }

    /** Tiled multiplies a layer's factors by those of its groups. Takes where the parent lies in the map. */
    private LayerParallax parallax(ImportNode layer, SceneDraft.Item item, Shape.Vertex parent, LayerParallax above) {
        LayerParallax product = new LayerParallax((float) (above.factorX * layer.number("parallaxx", 1)), (float)
                (above.factorY * layer.number("parallaxy", 1)));
        product.originX = (float) map.number("parallaxoriginx", 0) - parent.x();
        product.originY = (float) map.number("parallaxoriginy", 0) - parent.y();
        if (layer.number("parallaxx", 1) != 1 || layer.number("parallaxy", 1) != 1) {
            Map<String, TypedProperty> factors = new LinkedHashMap<>();
            List.of("x", "y")
                    .forEach(axis -> factors.put(axis, TypedProperty.of((float) layer.number("parallax" + axis, 1))));
            item.with(product).withOwn("tiled.TiledParallax", factors);
        }
        return product;
    }

    private void effects(ImportNode layer, SceneDraft.Item item) {
        if (layer.has("mode") && !layer.text("mode").equals("normal")) {
            draft.warn(
                    layer, "the blend mode " + layer.text("mode") + " is kept in TiledLayerInfo, but drawn as normal");
        }
        Map<String, TypedProperty> settings = settings(layer);
        if (!settings.equals(settings(ImportNode.root(layer.file(), Value.ofNull())))) {
            item.withOwn("tiled.TiledLayerInfo", settings);
        }
    }

    private static Map<String, TypedProperty> settings(ImportNode layer) {
        Map<String, TypedProperty> fields = new LinkedHashMap<>();
        fields.put("mode", TypedProperty.text(layer.get("mode"), "normal"));
        fields.put("draworder", TypedProperty.text(layer.get("draworder"), "topdown"));
        fields.put("color", TypedProperty.color(layer.get("color")));
        List.of("locked", "repeatx", "repeaty").forEach(key -> fields.put(key, TypedProperty.flag(layer.get(key))));
        return fields;
    }

    private void tiles(ImportNode layer, SceneDraft.Item item, TiledLayerStyle look) {
        TileLayer tiles = new TileLayer();
        tiles.grid = projection.grid();
        tiles.renderOrder = switch (map.text("renderorder")) {
            case "right-up" -> TileLayer.RenderOrder.RIGHT_UP;
            case "left-down" -> TileLayer.RenderOrder.LEFT_DOWN;
            case "left-up" -> TileLayer.RenderOrder.LEFT_UP;
            default -> TileLayer.RenderOrder.RIGHT_DOWN;
        };
        tiles.tint = look.tint();
        tiles.opacity = look.opacity();
        tiles.visible = look.visible();
        tiles.order = order++;
        CellFiller filler = new CellFiller();
        layer.list("chunks").forEach(backdrop::span);
        for (ImportNode part : layer.has("chunks") ? layer.list("chunks") : List.of(layer)) {
            gids.read(
                    layer,
                    part,
                    (x, y, gid) -> filler.fill(
                            x,
                            y,
                            projection.isOblique()
                                    ? contentOf(skewed(tile(gid, part), x, y, part))
                                    : contentOf(gid, part)));
        }
        Cells cells = filler.finish();
        picture.addCells(cells.bounds());
        item.withTiles(tiles, tilesetItems).withCells(cells);
    }

    /** It allocates nothing for a gid that it has just seen. */
    private CellContent contentOf(int gid, ImportNode user) {
        int slot = (gid ^ gid >>> 20) & (RECENT_GIDS - 1);
        CellContent content = recentContents[slot];
        if (content == null || recentGids[slot] != gid) {
            content = contents.computeIfAbsent(gid, first -> contentOf(tile(gid, user)));
            recentGids[slot] = gid;
            recentContents[slot] = content;
        }
        return content;
    }

    private CellContent contentOf(Tile tile) {
        oneCell.set(0, 0, tile);
        return Objects.requireNonNull(LayerCells.cellsOf(oneCell).get(0, 0));
    }

    /** Tiled aligns a tile with the bottom left corner of its skewed cell. */
    private Tile skewed(Tile tile, long x, long y, ImportNode part) {
        long right = projection.skewX() * (y + 1);
        long down = projection.skewY() * x;
        if (Math.max(Math.abs(right), Math.abs(down)) > MAX_SHIFT) {
            throw part.fault("the skew shifts a tile by more than " + MAX_SHIFT + " pixels");
        }
        return tile.withOffset((int) right, (int) down);
    }

    private Tile tile(int gid, ImportNode user) {
        TiledTilesetIndex.Range range = tilesets.holding(gid, user);
        boolean hexagonal = projection.grid().kind == TileGrid.Kind.HEXAGONAL;
        boolean diagonal = (gid & TiledTilesetIndex.DIAGONAL) != 0;
        Tile tile = Tile.of(range.index(), range.idOf(gid))
                .withFlips(
                        (gid & TiledTilesetIndex.FLIP_X) != 0,
                        (gid & TiledTilesetIndex.FLIP_Y) != 0,
                        diagonal && !hexagonal);
        return hexagonal ? tile.withRotation(TiledTilesetIndex.hexTurn(gid)) : tile;
    }

    private void objects(ImportNode layer, SceneDraft.Item item, TiledLayerStyle look) {
        List<ImportNode> listed = layer.list("objects");
        int[] ranks = new int[listed.size()];
        if (!layer.text("draworder").equals("index")) {
            List<Integer> downwards = IntStream.range(0, ranks.length)
                    .boxed()
                    .sorted(Comparator.comparingDouble(i -> projection
                            .project(listed.get(i).number("x", 0), listed.get(i).number("y", 0))
                            .y()))
                    .toList();
            IntStream.range(0, ranks.length).forEach(rank -> ranks[downwards.get(rank)] = rank);
        }
        for (int i = 0; i < ranks.length; i++) {
            objects.add(listed.get(i), layer, item, look, order + ranks[i]);
        }
        order += IntStream.of(ranks).max().orElse(0) + 1;
    }

    private void image(ImportNode layer, SceneDraft.Item item, TiledLayerStyle look, Shape.Vertex at) {
        Sprite sprite = new Sprite(draft.image(layer.get("image")));
        if (!sprite.image.isEmpty()) {
            sprite.pivotX = 0;
            sprite.pivotY = 0;
            ImageSize size = ParsedTiledTileset.sizeOf(layer);
            sprite.width = size.width();
            sprite.height = size.height();
            sprite.tint = look.tint();
            sprite.opacity = look.opacity();
            sprite.visible = look.visible();
            sprite.order = order++;
            ParsedTiledTileset.colorKey(layer, item.with(sprite).asBackdrop());
            backdrop.repeat(layer, item, sprite, at);
        }
    }
}
