package dev.espalier.editor.importing.tiled;

import dev.espalier.ecs.level.Shape;
import dev.espalier.editor.importing.draft.Draft;
import dev.espalier.editor.importing.draft.Node;
import dev.espalier.editor.importing.draft.Typed;
import dev.espalier.reflect.value.Value;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Imports a Tiled tileset onto an entity, keeping its tile data, collision shapes and terrains as plain data. */
final class TileNoteWriter {
    private final Draft draft;
    private final Properties properties;
    private final Templates templates;

    TileNoteWriter(Draft draft, Properties properties, Templates templates) {
        this.draft = draft;
        this.properties = properties;
        this.templates = templates;
    }

    void fill(Sheet sheet, Draft.Item item) {
        Node node = sheet.node;
        properties.give(item.with(sheet.tileset), node.text("class"), List.of(node));
        Sheet.colorKey(node, item);
        List<Typed> notes = new ArrayList<>();
        sheet.tiles().forEach((id, tile) -> {
            Map<String, Typed> note = note(sheet, id, tile);
            if (note.size() > 1) {
                notes.add(data("TiledTileNote", note));
            }
        });
        if (!notes.isEmpty()) {
            item.withOwn("tiled.TileNotes", Map.of("tiles", Typed.list(notes)));
        }
        settings(sheet, item);
    }

    private void settings(Sheet sheet, Draft.Item item) {
        Node node = sheet.node;
        List<Typed> terrains = new TerrainSets(this).of(node, sheet.tiles());
        if (!terrains.isEmpty()) {
            draft.warn(node, "terrain sets are kept in TiledTilesetInfo, but cannot be painted with");
        } else if (List.of("objectalignment", "fillmode", "grid", "transformations", "backgroundcolor").stream()
                .noneMatch(node::has)) {
            return;
        }
        Map<String, Typed> fields = new LinkedHashMap<>();
        fields.put("objectalignment", Typed.text(node.get("objectalignment"), "unspecified"));
        fields.put("fillmode", Typed.text(node.get("fillmode"), "stretch"));
        fields.put("backgroundcolor", Typed.color(node.get("backgroundcolor")));
        fields.put("gridorientation", Typed.text(node.get("grid").get("orientation"), "orthogonal"));
        fields.put("gridwidth", Typed.of(node.get("grid").count("width", sheet.tileset.tileWidth)));
        fields.put("gridheight", Typed.of(node.get("grid").count("height", sheet.tileset.tileHeight)));
        List.of("hflip", "vflip", "rotate", "preferuntransformed")
                .forEach(key ->
                        fields.put(key, Typed.flag(node.get("transformations").get(key))));
        fields.put("terrains", Typed.list(terrains));
        item.withOwn("tiled.TiledTilesetInfo", fields);
    }

    private Map<String, Typed> note(Sheet sheet, int id, Node tile) {
        Map<String, Typed> note = new LinkedHashMap<>();
        note.put("id", Typed.of(id));
        describe(note, "TiledTileProperties", Properties.classOf(List.of(tile)), List.of(tile));
        if (tile.number("probability", 1) != 1) {
            note.put("probability", Typed.decimal(tile.get("probability")));
        }
        if (tile.has("animation")) {
            draft.warn(tile, "a tile's animation is kept in TileNotes, but not played");
            List<Value.Struct> frames = tile.list("animation").stream()
                    .map(frame -> Value.struct()
                            .put("tile", frame.count("tileid", 0))
                            .put("millis", frame.count("duration", 0))
                            .build())
                    .toList();
            note.put("animation", Typed.of("list<any>", Value.items(frames)));
        }
        Node group = tile.get("objectgroup");
        if (!group.isAbsent()) {
            note.put(
                    "shapes",
                    Typed.list(group.list("objects").stream()
                            .map(object -> collider(templates.resolve(object), sheet, id))
                            .toList()));
            Map<String, Typed> layer = new LinkedHashMap<>();
            describe(layer, "TiledColliderProperties", group.text("class"), List.of(group));
            if (!layer.isEmpty()) {
                note.put("shapeLayer", data("TiledColliderLayer", layer));
            }
        }
        return note;
    }

    /** A collider's position is in pixels from the top left corner of the tile's picture. */
    private Typed collider(ResolvedObject object, Sheet sheet, int tile) {
        Projection projection = Projection.ofCollision(sheet.node.get("grid"));
        Shape.Vertex at =
                projection.project(object.own().number("x", 0), object.own().number("y", 0));
        float above = projection.isIsometric() ? sheet.sprite(tile).sourceHeight - projection.grid().cellHeight : 0;
        Value.Struct shape = draft.valueOf(Figures.of(object, projection)).asStruct();
        Map<String, Typed> fields = new LinkedHashMap<>();
        fields.put("x", Typed.of(at.x() + projection.originX()));
        fields.put("y", Typed.of(at.y() + above));
        fields.put("rotation", Typed.of(object.rotation()));
        List.of("kind", "width", "height", "points").forEach(key -> fields.put(key, Typed.of("any", shape.get(key))));
        fields.put("id", Typed.of(object.own().count("id", 0)));
        fields.put("visible", Typed.of(object.get("visible").flag(true)));
        if (!object.name().isEmpty()) {
            fields.put("name", Typed.of(object.name()));
        }
        List<Node> holders = List.of(object.base(), object.own());
        properties.withinTile(() -> describe(fields, "TiledColliderProperties", Properties.classOf(holders), holders));
        return data("TiledCollider", fields);
    }

    /** Adds a class, and the properties over its defaults, where there are any. */
    void describe(Map<String, Typed> fields, String type, String className, List<Node> holders) {
        if (!className.isEmpty()) {
            fields.put("class", Typed.of(className));
        }
        Map<String, Typed> values = properties.resolved(className, holders);
        if (!values.isEmpty()) {
            fields.put("properties", data(type, values));
        }
    }

    Typed data(String type, Map<String, Typed> fields) {
        return draft.types().data("tiled.data." + type, fields);
    }
}
