package dev.espalier.editor.importing.tiled;

import dev.espalier.ecs.internal.tiles.Sheets;
import dev.espalier.ecs.level.Sprite;
import dev.espalier.ecs.level.TileGrid;
import dev.espalier.ecs.level.Tileset;
import dev.espalier.editor.images.ImageSize;
import dev.espalier.editor.importing.draft.Draft;
import dev.espalier.editor.importing.draft.Node;
import dev.espalier.editor.importing.draft.Typed;
import dev.espalier.reflect.value.Value;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** One Tiled tileset. */
final class Sheet {

    private static final Projection FLAT = new Projection(new TileGrid(), 0);

    final Node node;
    final Tileset tileset = new Tileset();
    private final Draft draft;
    private final long cut;
    private final Map<Integer, Node> tiles = new LinkedHashMap<>();
    private final Map<Integer, Tileset.Picture> pictures = new HashMap<>();

    Sheet(Node node, Draft draft) {
        this.node = node;
        this.draft = draft;
        tileset.image = image(node, draft);
        tileset.tileWidth = Math.max(1, node.count("tilewidth", 1));
        tileset.tileHeight = Math.max(1, node.count("tileheight", 1));
        tileset.margin = node.count("margin", 0);
        tileset.spacing = node.count("spacing", 0);
        tileset.offsetX = (float) node.get("tileoffset").number("x", 0);
        tileset.offsetY = (float) node.get("tileoffset").number("y", 0);
        tileset.columns = columns();
        if (node.text("tilerendersize").equals("grid")) {
            tileset.fit = keepsProportions() ? Tileset.Fit.CONTAIN : Tileset.Fit.STRETCH;
        }
        Node listed = node.get("tiles");
        if (listed.value() instanceof Value.Struct) {
            // Before Tiled 1.2, tiles were keyed by id.
            listed.keys().stream()
                    .filter(key -> key.matches("\\d{1,9}"))
                    .forEach(key -> tiles.put(Integer.valueOf(key), listed.get(key)));
        } else {
            listed.items().forEach(tile -> tiles.put(tile.count("id", 0), tile));
        }
        node.get("tileproperties").keys().stream()
                .filter(key -> key.matches("\\d{1,9}"))
                .forEach(this::addOldProperties);
        tiles.forEach(this::addPicture);
        cut = tilesInImage();
    }

    /** Before Tiled 1.2, the tiles' properties and their types lay in two objects of the tileset. */
    private void addOldProperties(String key) {
        Node tile = tile(Integer.parseInt(key));
        Value.Struct.Builder whole = Value.struct();
        tile.keys().forEach(name -> whole.put(name, tile.get(name).value()));
        whole.put("properties", node.get("tileproperties").get(key).value())
                .put("propertytypes", node.get("tilepropertytypes").get(key).value());
        tiles.put(Integer.valueOf(key), Node.root(node.file(), whole.build()));
    }

    /** 0 if neither the tileset nor its image says. */
    private long tilesInImage() {
        long rows = ((long) sizeOf(node).height() - tileset.margin + tileset.spacing)
                / ((long) tileset.tileHeight + tileset.spacing);
        return Math.max(node.count("tilecount", 0), rows * tileset.columns);
    }

    /** Warns if a map places a tile that the tileset does not have, as it does after an image has shrunk. */
    void expect(int id, Node user) {
        boolean known = pictures.isEmpty() ? id < cut || cut == 0 : pictures.containsKey(id);
        if (!known) {
            draft.warn(user, "the tileset \"" + node.text("name") + "\" lacks a tile that the map places");
        }
    }

    /** The image of a tileset, a tile or an image layer. */
    static String image(Node holder, Draft draft) {
        if (holder.has("transparentcolor")) {
            draft.warn(
                    holder,
                    "the transparent colour of " + draft.path(holder.get("image"))
                            + " is not applied; give the image an alpha channel");
        }
        if (holder.get("embedded").flag(false) || holder.text("image").startsWith("data:")) {
            draft.warn(holder, "an image that is embedded in the file is left out");
            return "";
        }
        return draft.image(holder.get("image"));
    }

    /** As the holder says, or else as the image's own header does. */
    static ImageSize sizeOf(Node holder) {
        ImageSize said = new ImageSize(holder.count("imagewidth", 0), holder.count("imageheight", 0));
        if (said.width() > 0
                || holder.text("image").isEmpty()
                || !Files.isRegularFile(holder.get("image").link())) {
            return said;
        }
        return ImageSize.of(holder.get("image").link()).orElse(said);
    }

    /** What the tileset says of one tile; absent if nothing. */
    Node tile(int id) {
        return tiles.getOrDefault(id, Node.root(node.file(), Value.ofNull()));
    }

    boolean keepsProportions() {
        return node.text("fillmode").equals("preserve-aspect-fit");
    }

    /** A tile's picture at its own size. */
    Sprite sprite(int id) {
        Tileset.Picture picture = pictures.containsKey(id) ? pictures.get(id) : Sheets.picture(tileset, id);
        if (picture == null) {
            draft.warn(node, "an object shows the tile " + id + ", which has no picture");
            picture = new Tileset.Picture(id, "", 0, 0, tileset.tileWidth, tileset.tileHeight);
        }
        Sprite sprite = new Sprite(picture.image());
        sprite.sourceX = picture.sourceX();
        sprite.sourceY = picture.sourceY();
        sprite.sourceWidth = picture.sourceWidth();
        sprite.sourceHeight = picture.sourceHeight();
        return sprite;
    }

    /** Puts the tileset on an entity, with what it says of its tiles as plain data. */
    void fill(Draft.Item item, Properties properties) {
        properties.give(item.with(tileset), node.text("class"), List.of(node));
        if (node.has("wangsets") || node.has("terraintypes") || node.has("terrains")) {
            draft.warn(node, "terrain sets are left out; the tiles that were painted with them are kept");
        }
        List<Value> notes = new ArrayList<>();
        tiles.forEach((id, tile) -> {
            Value.Struct note = note(tile, properties);
            if (!note.fields().isEmpty()) {
                notes.add(Value.struct().put("id", id).putAll(note).build());
            }
        });
        if (!notes.isEmpty()) {
            item.withTyped(draft.types()
                    .struct("tiled.TileNotes", Map.of("tiles", Typed.of("list<any>", Value.items(notes)))));
        }
    }

    private Value.Struct note(Node tile, Properties properties) {
        Value.Struct.Builder note = Value.struct();
        String className = tile.get("class").or(tile.get("type")).text();
        if (!className.isEmpty()) {
            note.put("class", className);
        }
        if (tile.has("properties")) {
            Value.Struct.Builder values = Value.struct();
            properties
                    .of(tile)
                    .forEach((name, typed) -> values.put(name.startsWith("$") ? "$" + name : name, typed.value()));
            note.put("properties", values.build());
        }
        if (tile.has("animation")) {
            draft.warn(tile, "a tile's animation is kept in TileNotes, but not played");
            note.put(
                    "animation",
                    Value.items(tile.list("animation").stream()
                            .map(frame -> Value.struct()
                                    .put("tile", frame.count("tileid", 0))
                                    .put("millis", frame.count("duration", 0))
                                    .build())
                            .toList()));
        }
        if (tile.has("objectgroup")) {
            note.put(
                    "shapes",
                    Value.items(tile.get("objectgroup").list("objects").stream()
                            .map(this::collider)
                            .toList()));
        }
        return note.build();
    }

    private Value collider(Node object) {
        Value.Struct shape = draft.valueOf(Figures.of(object::get, FLAT)).asStruct();
        Value.Struct.Builder collider = Value.struct();
        List.of("x", "y", "rotation").forEach(key -> collider.put(key, Value.of((float) object.number(key, 0))));
        List.of("kind", "width", "height", "points").forEach(key -> collider.put(key, shape.get(key)));
        if (object.has("properties")) {
            draft.warn(object, "the properties of a tile's collision shape are left out");
        }
        return collider.build();
    }

    private int columns() {
        int said = node.count("columns", 0);
        long fitting = ((long) sizeOf(node).width() - tileset.margin + tileset.spacing)
                / ((long) tileset.tileWidth + tileset.spacing);
        return Math.max(1, said > 0 ? said : (int) fitting);
    }

    private void addPicture(int id, Node tile) {
        if (tile.has("image")) {
            ImageSize size = sizeOf(tile);
            Tileset.Picture picture = new Tileset.Picture(
                    id,
                    image(tile, draft),
                    tile.count("x", 0),
                    tile.count("y", 0),
                    tile.count("width", size.width() > 0 ? size.width() : tileset.tileWidth),
                    tile.count("height", size.height() > 0 ? size.height() : tileset.tileHeight));
            pictures.put(id, picture);
            tileset.pictures.add(picture);
        }
    }
}
