package dev.espalier.editor.importing.tiled;

import dev.espalier.ecs.level.Shape;
import dev.espalier.ecs.level.Sprite;
import dev.espalier.ecs.level.Tile;
import dev.espalier.ecs.level.TileGrid;
import dev.espalier.ecs.level.TileLayer;
import dev.espalier.ecs.level.Transform2D;
import dev.espalier.editor.importing.draft.Draft;
import dev.espalier.editor.importing.draft.Node;
import dev.espalier.editor.importing.draft.Typed;
import dev.espalier.reflect.value.Value;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;

/** Makes a scene of a map: a root, and under it an entity for each tileset and each layer. */
public final class TiledMap {
    private final Node map;
    private final Draft draft;
    private final Projection projection;
    private final Tilesets tilesets;
    private final Properties properties;
    private final MapObjects objects;
    private final Backdrop backdrop;
    private final Gids gids;
    private final List<Draft.Item> tilesetItems = new ArrayList<>();
    private int order;

    private TiledMap(Node map, Draft draft) {
        this.map = map;
        this.draft = draft;
        projection = Projection.of(map, draft);
        tilesets = new Tilesets(map.list("tilesets"), draft);
        properties = new Properties(map, draft);
        objects = new MapObjects(draft, projection, tilesets, properties);
        backdrop = new Backdrop(draft, projection);
        gids = new Gids(draft);
    }

    /** Reads a map, or a tileset by itself. */
    public static void read(Node root, Draft draft) {
        String type = root.text("type");
        if (type.equals("tileset")) {
            new Sheet(root, draft).fill(draft.add("tileset", root.text("name"), null), new Properties(root, draft));
        } else if (type.equals("map") || (type.isEmpty() && root.has("layers"))) {
            new TiledMap(root, draft).build();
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

    private static void unknown(Node holder, Draft draft) {
        holder.list(Tmx.UNKNOWN).forEach(it -> draft.warn(it, "the element <" + it.text("name") + "> is left out"));
        holder.list("layers").forEach(layer -> unknown(layer, draft));
        holder.list("objects").forEach(object -> unknown(object, draft));
    }

    private void build() {
        Draft.Item root = draft.add("map", draft.title(), null).with(new Transform2D());
        properties.give(root, map.text("class"), List.of(map));
        if (!tilesets.all().isEmpty()) {
            Draft.Item folder = draft.add("tilesets", "Tilesets", root);
            for (Tilesets.Range range : tilesets.all()) {
                Draft.Item item = draft.add(
                        "tileset-" + (range.index() + 1), range.sheet().node.text("name"), folder);
                range.sheet().fill(item, properties);
                tilesetItems.add(item);
            }
        }
        if (!map.get("infinite").flag(false)) {
            backdrop.span(map);
        }
        layers(map, root, Look.PLAIN, new Shape.Vertex(0, 0));
        backdrop.finish(map, root);
    }

    private void layers(Node group, Draft.Item parent, Look inherited, Shape.Vertex origin) {
        for (Node layer : group.list("layers")) {
            String type = layer.text("type");
            Look look = inherited.under(layer);
            Draft.Item item =
                    draft.add(layer.has("id") ? "layer-" + layer.count("id", 0) : "layer", layer.text("name"), parent);
            boolean onGrid = type.equals("tilelayer") || type.equals("objectgroup");
            // An old image layer has its offset in x and y.
            Transform2D place = new Transform2D(
                    (float) layer.number("offsetx", onGrid ? 0 : layer.number("x", 0))
                            + (onGrid ? projection.originX() : 0),
                    (float) layer.number("offsety", onGrid ? 0 : layer.number("y", 0)));
            Shape.Vertex at = new Shape.Vertex(origin.x() + place.x, origin.y() + place.y);
            properties.give(item.with(place), layer.text("class"), List.of(layer));
            effects(layer, item);
            switch (type) {
                case "group" -> layers(layer, item, look, at);
                case "tilelayer" -> tiles(layer, item, look);
                case "objectgroup" -> objects(layer, item, look);
                case "imagelayer" -> image(layer, item, look, at);
                default -> draft.warn(layer, "a layer of the type \"" + type + "\" is left empty");
            }
        }
    }

    private void effects(Node layer, Draft.Item item) {
        if (layer.number("parallaxx", 1) != 1 || layer.number("parallaxy", 1) != 1) {
            draft.warn(layer, "a layer's parallax is kept in TiledParallax, but not drawn");
            Map<String, Typed> factors = new LinkedHashMap<>();
            List.of("x", "y")
                    .forEach(axis ->
                            factors.put(axis, Typed.of("float", Value.of((float) layer.number("parallax" + axis, 1)))));
            item.withTyped(draft.types().struct("tiled.TiledParallax", factors));
        }
        if (layer.has("mode") && !layer.text("mode").equals("normal")) {
            draft.warn(layer, "the blend mode " + layer.text("mode") + " is drawn as normal");
        }
    }

    private void tiles(Node layer, Draft.Item item, Look look) {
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
        Map<Integer, Tile> known = new HashMap<>();
        layer.list("chunks").forEach(backdrop::span);
        for (Node part : layer.has("chunks") ? layer.list("chunks") : List.of(layer)) {
            gids.read(layer, part, (x, y, gid) -> tiles.set(x, y, known.computeIfAbsent(gid, it -> tile(it, part))));
        }
        item.withTiles(tiles, tilesetItems);
    }

    private Tile tile(int gid, Node user) {
        Tilesets.Range range = tilesets.holding(gid, user);
        boolean hexagonal = projection.grid().kind == TileGrid.Kind.HEXAGONAL;
        boolean diagonal = (gid & Tilesets.DIAGONAL) != 0;
        Tile tile = Tile.of(range.index(), range.idOf(gid))
                .withFlips((gid & Tilesets.FLIP_X) != 0, (gid & Tilesets.FLIP_Y) != 0, diagonal && !hexagonal);
        return hexagonal ? tile.withRotation((diagonal ? 60 : 0) + ((gid & Tilesets.TURN_120) != 0 ? 120 : 0)) : tile;
    }

    private void objects(Node layer, Draft.Item item, Look look) {
        List<Node> listed = layer.list("objects");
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

    private void image(Node layer, Draft.Item item, Look look, Shape.Vertex at) {
        Sprite sprite = new Sprite(Sheet.image(layer, draft));
        if (!sprite.image.isEmpty()) {
            sprite.pivotX = 0;
            sprite.pivotY = 0;
            sprite.width = Sheet.sizeOf(layer).width();
            sprite.height = Sheet.sizeOf(layer).height();
            sprite.tint = look.tint();
            sprite.opacity = look.opacity();
            sprite.visible = look.visible();
            sprite.order = order++;
            backdrop.repeat(layer, item.with(sprite), sprite, at);
        }
    }
}
