package dev.espalier.editor.scene.tiled;

import dev.espalier.ecs.internal.level.tiles.TilesetPictures;
import dev.espalier.ecs.level.ColorKey;
import dev.espalier.ecs.level.Sprite;
import dev.espalier.ecs.level.Tileset;
import dev.espalier.editor.scene.importing.ImageSize;
import dev.espalier.editor.scene.importing.ImportNode;
import dev.espalier.editor.scene.importing.SceneDraft;
import dev.espalier.editor.scene.importing.TypedProperty;
import dev.espalier.reflect.value.Value;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;

/** A parsed Tiled tileset. */
final class ParsedTiledTileset {
    final ImportNode node;
    final Tileset tileset = new Tileset();
    private final SceneDraft draft;

    /** How many tiles the image has; 0 if neither it nor the tileset says. */
    private final long cut;

    private final Map<Integer, ImportNode> tiles = new LinkedHashMap<>();
    private final Map<Integer, Tileset.Picture> pictures = new HashMap<>();

    ParsedTiledTileset(ImportNode node, SceneDraft draft) {
        this.node = node;
        this.draft = draft;
        tileset.image = draft.image(node.get("image"));
        Optional<ImageSize> real = node.get("image").imageSize();
        ImageSize size = real.orElse(recordedSize(node));
        tileset.tileWidth = Math.max(1, node.count("tilewidth", 1));
        tileset.tileHeight = Math.max(1, node.count("tileheight", 1));
        tileset.margin = node.count("margin", 0);
        tileset.spacing = node.count("spacing", 0);
        tileset.offsetX = (float) node.get("tileoffset").number("x", 0);
        tileset.offsetY = (float) node.get("tileoffset").number("y", 0);
        // As in Tiled, the image's size is used, and the recorded size only if the image cannot be read.
        int recorded = real.isPresent() ? 0 : node.count("columns", 0);
        tileset.columns = Math.max(1, recorded > 0 ? recorded : fitting(size.width(), tileset.tileWidth));
        long inImage = (long) fitting(size.height(), tileset.tileHeight) * tileset.columns;
        cut = real.isPresent() ? inImage : Math.max(node.count("tilecount", 0), inImage);
        if (node.text("tilerendersize").equals("grid")) {
            tileset.fit = keepsProportions() ? Tileset.Fit.CONTAIN : Tileset.Fit.STRETCH;
        }
        ImportNode listed = node.get("tiles");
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
    }

    /** Before Tiled 1.2, the tiles' properties and their types lay in two objects of the tileset. */
    private void addOldProperties(String key) {
        ImportNode tile = tile(Integer.parseInt(key));
        Value.Struct.Builder whole = Value.struct();
        tile.keys().forEach(name -> whole.put(name, tile.get(name).value()));
        whole.put("properties", node.get("tileproperties").get(key).value())
                .put("propertytypes", node.get("tilepropertytypes").get(key).value());
        tiles.put(Integer.valueOf(key), ImportNode.root(node.file(), whole.build()));
    }

    private int fitting(int pixels, int tile) {
        return (int) Math.max(0, ((long) pixels - tileset.margin + tileset.spacing) / ((long) tile + tileset.spacing));
    }

    /** Warns if a map places a tile that the tileset does not have, as it does after an image has shrunk. */
    void expect(int id, ImportNode user) {
        boolean known = pictures.isEmpty() ? id < cut || cut == 0 : pictures.containsKey(id);
        if (!known) {
            draft.warn(user, "the tileset \"" + node.text("name") + "\" lacks a tile that the map places");
        }
    }

    /** Gives an entity the transparent colour of a tileset's or an image layer's image, if that has one. */
    static void colorKey(ImportNode holder, SceneDraft.Item item) {
        if (!holder.text("transparentcolor").isEmpty()) {
            item.with(new ColorKey(
                    TypedProperty.hex(holder.get("transparentcolor").color(0) | 0xff000000)));
        }
    }

    /** The size of a holder's image, or the size that the holder recorded if the image cannot be read. */
    static ImageSize sizeOf(ImportNode holder) {
        return holder.get("image").imageSize().orElse(recordedSize(holder));
    }

    private static ImageSize recordedSize(ImportNode holder) {
        return new ImageSize(holder.count("imagewidth", 0), holder.count("imageheight", 0));
    }

    /** The tiles that have an entry in the tileset, by id. */
    Map<Integer, ImportNode> tiles() {
        return tiles;
    }

    /** The tileset's entry for one tile; absent if there is none. */
    ImportNode tile(int id) {
        return tiles.getOrDefault(id, ImportNode.root(node.file(), Value.ofNull()));
    }

    boolean keepsProportions() {
        return node.text("fillmode").equals("preserve-aspect-fit");
    }

    /** A tile's picture at its own size. */
    Sprite sprite(int id) {
        Tileset.Picture picture = pictures.containsKey(id) ? pictures.get(id) : TilesetPictures.picture(tileset, id);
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

    private void addPicture(int id, ImportNode tile) {
        if (tile.has("image")) {
            ImageSize size = sizeOf(tile);
            Tileset.Picture picture = new Tileset.Picture(
                    id,
                    draft.image(tile.get("image")),
                    tile.count("x", 0),
                    tile.count("y", 0),
                    tile.count("width", size.width() > 0 ? size.width() : tileset.tileWidth),
                    tile.count("height", size.height() > 0 ? size.height() : tileset.tileHeight));
            pictures.put(id, picture);
            tileset.pictures.add(picture);
        }
    }
}
