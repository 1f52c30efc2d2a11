package dev.espalier.editor.scene.tiled;

import dev.espalier.ecs.internal.level.tiles.TiledTileConventions;
import dev.espalier.ecs.level.Shape;
import dev.espalier.ecs.level.TileFrame;
import dev.espalier.ecs.level.TileInfo;
import dev.espalier.ecs.level.TileProperty;
import dev.espalier.ecs.level.TileShape;
import dev.espalier.ecs.level.TilesetDetails;
import dev.espalier.editor.scene.importing.ImportNode;
import dev.espalier.editor.scene.importing.SceneDraft;
import dev.espalier.editor.scene.importing.TypedProperty;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;

/** Imports a Tiled tileset onto an entity, with its tiles' properties, collision shapes, frames and terrains. */
final class TiledTilesetImporter {
    private final SceneDraft draft;
    private final TiledPropertyImporter properties;
    private final TiledTemplateCache templates;

    TiledTilesetImporter(SceneDraft draft, TiledPropertyImporter properties, TiledTemplateCache templates) {
        this.draft = draft;
        this.properties = properties;
        this.templates = templates;
    }

    void fill(ParsedTiledTileset sheet, SceneDraft.Item item) {
        ImportNode node = sheet.node;
        properties.give(item.with(sheet.tileset), node.text("class"), List.of(node));
        ParsedTiledTileset.colorKey(node, item);
        TiledTileProperties converter = new TiledTileProperties(properties);
        TilesetDetails details = new TilesetDetails();
        new TreeMap<>(sheet.tiles()).forEach((id, tile) -> details.tiles.add(tile(sheet, id, tile, converter)));
        details.tiles.removeIf(TileInfo::isPlain);
        new TiledTerrainSets(node, converter, details).addAll(sheet.tiles());
        details.classes.addAll(converter.classes());
        if (!details.isEmpty()) {
            item.withValue(TilesetDetails.class, converter.linked(draft.valueOf(details)));
        }
        settings(sheet, item);
    }

    private static void settings(ParsedTiledTileset sheet, SceneDraft.Item item) {
        ImportNode node = sheet.node;
        if (Stream.of("objectalignment", "fillmode", "grid", "transformations", "backgroundcolor")
                .noneMatch(node::has)) {
            return;
        }
        Map<String, TypedProperty> fields = new LinkedHashMap<>();
        fields.put("objectalignment", TypedProperty.text(node.get("objectalignment"), "unspecified"));
        fields.put("fillmode", TypedProperty.text(node.get("fillmode"), "stretch"));
        fields.put("backgroundcolor", TypedProperty.color(node.get("backgroundcolor")));
        fields.put("gridorientation", TypedProperty.text(node.get("grid").get("orientation"), "orthogonal"));
        fields.put("gridwidth", TypedProperty.of(node.get("grid").count("width", sheet.tileset.tileWidth)));
        fields.put("gridheight", TypedProperty.of(node.get("grid").count("height", sheet.tileset.tileHeight)));
        List.of("hflip", "vflip", "rotate", "preferuntransformed")
                .forEach(key -> fields.put(
                        key, TypedProperty.flag(node.get("transformations").get(key))));
        item.withOwn("tiled.TiledTilesetInfo", fields);
    }

    private TileInfo tile(ParsedTiledTileset sheet, int id, ImportNode tile, TiledTileProperties converter) {
        String className = TiledPropertyImporter.classOf(List.of(tile));
        List<TileShape> shapes = new ArrayList<>();
        ImportNode group = tile.get("objectgroup");
        properties.withinTile(() -> {
            List<TileProperty> shared = converter.withDefaults(group.text("class"), List.of(group));
            for (ImportNode object : group.list("objects")) {
                TileShape shape = collider(templates.resolve(object), sheet, id, converter);
                shapes.add(TiledTileConventions.inLayer(shape, group.text("class"), shared));
            }
        });
        return TileInfo.of(id)
                .withClass(className, converter.own(className, List.of(tile)))
                .withWeight((float) tile.number("probability", 1))
                .withShapes(shapes)
                .withFrames(tile.list("animation").stream()
                        .map(frame -> new TileFrame(frame.count("tileid", 0), frame.count("duration", 0)))
                        .toList());
    }

    private static TileShape collider(
            ResolvedTiledObject object, ParsedTiledTileset sheet, int tile, TiledTileProperties converter) {
        TiledProjection projection = TiledProjection.ofCollision(sheet.node.get("grid"));
        Shape.Vertex at =
                projection.project(object.own().number("x", 0), object.own().number("y", 0));
        float above = projection.isIsometric() ? sheet.sprite(tile).sourceHeight - projection.grid().cellHeight : 0;
        Shape shape = TiledShapes.of(object, projection);
        List<ImportNode> holders = List.of(object.base(), object.own());
        String className = TiledPropertyImporter.classOf(holders);
        return new TileShape(
                shape.kind,
                at.x() + projection.originX(),
                at.y() + above,
                shape.width,
                shape.height,
                object.rotation(),
                shape.points,
                object.own().count("id", 0),
                object.name(),
                className,
                converter.own(className, holders),
                !object.get("visible").flag(true));
    }
}
