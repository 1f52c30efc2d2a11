package dev.espalier.editor.scene.tiled;

import dev.espalier.ecs.level.Shape;
import dev.espalier.editor.scene.importing.ImportNode;
import dev.espalier.editor.scene.importing.SceneDraft;
import dev.espalier.editor.scene.importing.TypedProperty;
import dev.espalier.reflect.value.Value;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Imports a Tiled tileset onto an entity, keeping its tile data, collision shapes and terrains as plain data. */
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
        List<TypedProperty> notes = new ArrayList<>();
        sheet.tiles().forEach((id, tile) -> {
            Map<String, TypedProperty> note = note(sheet, id, tile);
            if (note.size() > 1) {
                notes.add(data("TiledTileNote", note));
            }
        });
        if (!notes.isEmpty()) {
            item.withOwn("tiled.TileNotes", Map.of("tiles", TypedProperty.list(notes)));
        }
        settings(sheet, item);
    }

    private void settings(ParsedTiledTileset sheet, SceneDraft.Item item) {
        ImportNode node = sheet.node;
        List<TypedProperty> terrains = new TiledTerrainSets(this).of(node, sheet.tiles());
        if (!terrains.isEmpty()) {
            draft.warn(node, "terrain sets are kept in TiledTilesetInfo, but cannot be painted with");
        } else if (List.of("objectalignment", "fillmode", "grid", "transformations", "backgroundcolor").stream()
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
        fields.put("terrains", TypedProperty.list(terrains));
        item.withOwn("tiled.TiledTilesetInfo", fields);
    }

    private Map<String, TypedProperty> note(ParsedTiledTileset sheet, int id, ImportNode tile) {
        Map<String, TypedProperty> note = new LinkedHashMap<>();
        note.put("id", TypedProperty.of(id));
        describe(note, "TiledTileProperties", TiledPropertyImporter.classOf(List.of(tile)), List.of(tile));
        if (tile.number("probability", 1) != 1) {
            note.put("probability", TypedProperty.decimal(tile.get("probability")));
        }
        if (tile.has("animation")) {
            draft.warn(tile, "a tile's animation is kept in TileNotes, but not played");
            List<Value.Struct> frames = tile.list("animation").stream()
                    .map(frame -> Value.struct()
                            .put("tile", frame.count("tileid", 0))
                            .put("millis", frame.count("duration", 0))
                            .build())
                    .toList();
            note.put("animation", TypedProperty.of("list<any>", Value.items(frames)));
        }
        ImportNode group = tile.get("objectgroup");
        if (!group.isAbsent()) {
            note.put(
                    "shapes",
                    TypedProperty.list(group.list("objects").stream()
                            .map(object -> collider(templates.resolve(object), sheet, id))
                            .toList()));
            Map<String, TypedProperty> layer = new LinkedHashMap<>();
            describe(layer, "TiledColliderProperties", group.text("class"), List.of(group));
            if (!layer.isEmpty()) {
                note.put("shapeLayer", data("TiledColliderLayer", layer));
            }
        }
        return note;
    }

    /** A collider's position is in pixels from the top left corner of the tile's picture. */
    private TypedProperty collider(ResolvedTiledObject object, ParsedTiledTileset sheet, int tile) {
        TiledProjection projection = TiledProjection.ofCollision(sheet.node.get("grid"));
        Shape.Vertex at =
                projection.project(object.own().number("x", 0), object.own().number("y", 0));
        float above = projection.isIsometric() ? sheet.sprite(tile).sourceHeight - projection.grid().cellHeight : 0;
        Value.Struct shape = draft.valueOf(TiledShapes.of(object, projection)).asStruct();
        Map<String, TypedProperty> fields = new LinkedHashMap<>();
        fields.put("x", TypedProperty.of(at.x() + projection.originX()));
        fields.put("y", TypedProperty.of(at.y() + above));
        fields.put("rotation", TypedProperty.of(object.rotation()));
        List.of("kind", "width", "height", "points")
                .forEach(key -> fields.put(key, TypedProperty.of("any", shape.get(key))));
        fields.put("id", TypedProperty.of(object.own().count("id", 0)));
        fields.put("visible", TypedProperty.of(object.get("visible").flag(true)));
        if (!object.name().isEmpty()) {
            fields.put("name", TypedProperty.of(object.name()));
        }
        List<ImportNode> holders = List.of(object.base(), object.own());
        properties.withinTile(
                () -> describe(fields, "TiledColliderProperties", TiledPropertyImporter.classOf(holders), holders));
        return data("TiledCollider", fields);
    }

    /** Adds a class, and the properties over its defaults, where there are any. */
    void describe(Map<String, TypedProperty> fields, String type, String className, List<ImportNode> holders) {
        if (!className.isEmpty()) {
            fields.put("class", TypedProperty.of(className));
        }
        Map<String, TypedProperty> values = properties.resolved(className, holders);
        if (!values.isEmpty()) {
            fields.put("properties", data(type, values));
        }
    }

    TypedProperty data(String type, Map<String, TypedProperty> fields) {
        return draft.types().data("tiled.data." + type, fields);
    }
}
