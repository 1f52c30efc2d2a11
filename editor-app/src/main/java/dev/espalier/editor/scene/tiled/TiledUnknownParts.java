package dev.espalier.editor.scene.tiled;

import dev.espalier.editor.scene.importing.ImportNode;
import dev.espalier.reflect.value.Value;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/** Finds what a map has that no scene holds. A save in place keeps it with the text, and an export cannot. */
final class TiledUnknownParts {
    private static final Set<String> EVERYWHERE = words("name type class properties propertytypes @line @unknown");
    private static final String IMAGE = " image imagewidth imageheight transparentcolor";

    /** The keys of each kind of element, in the shape of Tiled's JSON. */
    private static final Map<String, Set<String>> KNOWN = Map.of(
            "map",
            words("version tiledversion orientation renderorder compressionlevel width height tilewidth tileheight"
                    + " infinite hexsidelength staggeraxis staggerindex skewx skewy parallaxoriginx parallaxoriginy"
                    + " backgroundcolor nextlayerid nextobjectid layers tilesets"),
            "layer",
            words("id x y width height visible locked opacity tintcolor offsetx offsety parallaxx parallaxy mode"
                    + " repeatx repeaty color draworder data encoding compression chunks startx starty layers objects"
                    + IMAGE),
            "object",
            words("id template gid x y width height rotation opacity visible point ellipse capsule polygon polyline"
                    + " text"),
            "tileset",
            words("firstgid version tiledversion tilewidth tileheight spacing margin tilecount columns backgroundcolor"
                    + " objectalignment tilerendersize fillmode tileoffset grid transformations tiles wangsets terrains"
                    + " tileproperties tilepropertytypes" + IMAGE),
            "tile",
            words("id x y width height probability terrain animation objectgroup" + IMAGE));

    private TiledUnknownParts() {}

    private static Set<String> words(String text) {
        return Set.of(text.split(" ", -1));
    }

    /** Lists each as lost, with the entity that its element became. */
    static void report(TiledOriginal source, TiledExportContext context) {
        report("map", source.map, context.scene.root, context);
        source.elements.forEach((id, element) -> {
            if (context.scene.all.containsKey(id)) {
                report(id.startsWith("layer") ? "layer" : "object", element, context.scene.all.get(id), context);
            }
        });
        source.tilesets.forEach((id, sheet) -> {
            ExportedEntity entity = context.scene.all.get(id);
            report("tileset", sheet.node(), entity, context);
            if (sheet.node().get("tiles").value() instanceof Value.Items) {
                sheet.node().list("tiles").forEach(tile -> report("tile", tile, entity, context));
            }
        });
    }

    private static void report(
            String kind, ImportNode element, @Nullable ExportedEntity entity, TiledExportContext context) {
        Set<String> names = new TreeSet<>(element.keys());
        names.removeAll(EVERYWHERE);
        names.removeAll(KNOWN.getOrDefault(kind, Set.of()));
        element.list(TmxReader.UNKNOWN).forEach(it -> names.add(it.text("name")));
        names.forEach(name -> context.lost(
                entity, "\"" + name + "\" of the " + kind + " is kept only by a save in the map's own syntax"));
    }
}
