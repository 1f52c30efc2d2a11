package dev.espalier.editor.scene.tiled;

import dev.espalier.editor.scene.importing.ImportNode;
import java.util.List;

/**
 * An object of a map or of a tile's collision, merged with its template.
 *
 * @param template absent if it has none
 */
record ResolvedTiledObject(ImportNode own, ImportNode template) {
    private static final List<String> MARKS = List.of("point", "capsule", "ellipse");
    private static final List<String> PARTS = List.of("polygon", "polyline", "text");

    /** The template's object; absent if there is none. */
    ImportNode base() {
        return template.get("object");
    }

    ImportNode get(String key) {
        return own.get(key).or(base().get(key));
    }

    String name() {
        return (own.text("name").isEmpty() ? base() : own).text("name");
    }

    /** The key that gives its shape, such as {@code polygon}; empty for a rectangle. */
    String figure() {
        return figureOf(own).isEmpty() ? figureOf(base()) : figureOf(own);
    }

    private static String figureOf(ImportNode object) {
        return PARTS.stream()
                .filter(object::has)
                .findFirst()
                .or(() -> MARKS.stream()
                        .filter(key -> object.get(key).flag(false))
                        .findFirst())
                .orElse("");
    }

    /** Takes {@code width} or {@code height}. An instance with no size has its template's. */
    float extent(String key) {
        double size = own.number(key, 0);
        return (float) Math.abs(size == 0 ? base().number(key, 0) : size);
    }

    float rotation() {
        return (float) own.number("rotation", base().number("rotation", 0));
    }

    /** Whether its tile is numbered by the map, and not by the template. */
    boolean hasOwnTile() {
        return (gidOf(own) & TiledTilesetIndex.ID) != 0;
    }

    /** With its flip bits; 0 if it shows no tile. */
    int gid() {
        int gid = gidOf(hasOwnTile() ? own : base());
        return (gid & TiledTilesetIndex.ID) == 0 ? 0 : gid;
    }

    private static int gidOf(ImportNode object) {
        return object.has("gid") ? (int) object.get("gid").whole(0, 0xffffffffL) : 0;
    }
}
