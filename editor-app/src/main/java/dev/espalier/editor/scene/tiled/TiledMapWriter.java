package dev.espalier.editor.scene.tiled;

import dev.espalier.ecs.World;
import dev.espalier.ecs.internal.core.world.front.WorldInternals;
import dev.espalier.ecs.internal.level.geometry.ArgbColors;
import dev.espalier.ecs.level.IntGrid;
import dev.espalier.ecs.level.LevelBounds;
import dev.espalier.ecs.level.Shape;
import dev.espalier.ecs.level.TileLayer;
import dev.espalier.ecs.level.TileRules;
import dev.espalier.editor.scene.importing.ImportNode;
import dev.espalier.editor.scene.importing.ImportTextReader;
import dev.espalier.editor.scene.tiled.document.TiledDocument;
import dev.espalier.editor.scene.tiled.document.TiledElement;
import dev.espalier.reflect.value.Value;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Writes a scene as a Tiled map. It describes the scene in Tiled's terms, and likewise the original map's own import, and
 * changes the original's text only where the two differ. An export does the same to a blank map.
 */
public final class TiledMapWriter {
    /**
     * The files of a map, which have not been written yet.
     *
     * @param files the map, and then each external tileset, whether or not it has changed
     * @param numbers the ids of layers and objects, to be given to the next save
     */
    public record Output(Map<Path, byte[]> files, List<TiledSaveNote> notes, Map<String, Integer> numbers) {}

    private final TiledExportContext context;
    private final TiledElement map = new TiledElement("map", "");
    private final Map<TiledTilesetTable.Entry, TiledElement> external = new LinkedHashMap<>();

    private TiledMapWriter(TiledExportContext context) {
        this.context = context;
        TiledMapFrame frame = new TiledMapFrame(context);
        TiledTilesetTable tilesets = new TiledTilesetTable(context);
        TiledPropertyExporter properties = new TiledPropertyExporter(context);
        frame.describe(map);
        describeRoot(properties);
        List<TiledElement> layers = new TiledLayerExporter(context, frame, tilesets, properties).export();
        for (TiledTilesetTable.Entry entry : tilesets.all()) {
            if (!entry.holder.equals(context.target)) {
                external.put(entry, new TiledTilesetExporter(context, properties, entry).export());
            }
        }
        for (TiledTilesetTable.Entry entry : tilesets.listed()) {
            TiledElement tileset = external.containsKey(entry)
                    ? new TiledElement("tileset", entry.key)
                            .put("source", TiledExportContext.link(entry.holder, context.target))
                    : new TiledTilesetExporter(context, properties, entry).export();
            map.add("tilesets", tileset.put("firstgid", entry.firstGid));
        }
        number(map.addAll("layers", layers));
        for (String kind : List.of("layer", "object")) {
            Value next = context.ids.next(kind);
            map.put("next" + kind + "id", next.isNull() && context.original == null ? Value.of(1) : next);
        }
    }

    /** Whether a map is written as XML. One that stays in its file keeps its syntax, whatever its name. */
    public static boolean isXml(@Nullable TiledOriginal original, Path target) {
        return (original != null && original.file().equals(target))
                ? original.isXml()
                : target.toString().toLowerCase(Locale.ROOT).endsWith(".tmx");
    }

    /** Writes a scene, or only the level in it that has this name or id. {@code source} is the map that it was opened from, if any. */
    public static Output export(
            World scene, @Nullable TiledOriginal source, Path target, @Nullable String level, boolean yUp) {
        TiledMapWriter writer = new TiledMapWriter(
                new TiledExportContext(new ExportedScene(scene, level, Map.of()), source, null, target, yUp, Map.of()));
        if (source != null) {
            TiledUnknownParts.report(source, writer.context);
        }
        TiledDocument document = TiledDocument.blank(isXml(null, target));
        document.change(null, writer.map, List.of());
        return new Output(Map.of(target, document.bytes()), List.copyOf(writer.context.notes), Map.of());
    }

    /**
     * Writes a scene onto the map that it came from.
     *
     * @param imported the original as a scene, with the same types
     * @param numbers those of the previous save's output
     */
    public static Output save(
            TiledOriginal original,
            World imported,
            World edited,
            Path target,
            boolean yUp,
            Map<String, Integer> numbers) {
        ExportedScene base = new ExportedScene(imported, null, original.elements);
        ExportedScene scene = new ExportedScene(edited, null, original.elements);
        if (scene.root == null || !scene.root.has("TiledMapInfo")) {
            throw ImportTextReader.refusal(
                    target
                            + " was not saved: the map's own entity, which has TiledMapInfo, is gone; undo that, or save as a scene");
        }
        TiledMapWriter before = new TiledMapWriter(new TiledExportContext(base, original, base, target, yUp, Map.of()));
        TiledMapWriter after = new TiledMapWriter(new TiledExportContext(scene, original, base, target, yUp, numbers));
        TiledDocument document = original.document(original.file());
        if (!Objects.equals(target.getParent(), original.file().getParent())) {
            document.relink(link -> link.isEmpty() || link.matches("(?s)(/|[A-Za-z][\\w+]*:).*")
                    ? link
                    : TiledExportContext.link(
                            ImportNode.root(original.file(), Value.of(link)).link(), target));
        }
        before.map
                .list("tilesets")
                .forEach(it -> after.map.list("tilesets").stream()
                        .filter(now -> now.key().equals(it.key()))
                        .forEach(now -> after.refuseOldTiles(it, now)));
        document.change(before.map, after.map, List.copyOf(original.elements.keySet()));
        Map<Path, byte[]> files = new LinkedHashMap<>(Map.of(target, document.bytes()));
        files.putAll(after.tilesetFiles(original, before));
        Set<List<String>> old =
                before.context.notes.stream().map(TiledSaveNote::identity).collect(Collectors.toSet());
        return new Output(
                files,
                after.context.notes.stream()
                        .filter(it -> !old.contains(it.identity()))
                        .toList(),
                after.context.ids.numbers());
    }

    private Map<Path, byte[]> tilesetFiles(TiledOriginal original, TiledMapWriter before) {
        Map<String, TiledElement> earlier = new HashMap<>();
        before.external.forEach((entry, tileset) -> earlier.put(entry.key, tileset));
        Map<Path, byte[]> files = new LinkedHashMap<>(original.files());
        files.remove(original.file());
        Map<Path, TiledDocument> edited = new HashMap<>();
        external.forEach((entry, tileset) -> {
            TiledElement was = earlier.get(entry.key);
            if (was != null && !was.equals(tileset)) {
                refuseOldTiles(was, tileset);
                edited.computeIfAbsent(entry.holder, original::document).change(was, tileset, List.of());
            }
        });
        edited.forEach((file, document) -> files.put(file, document.bytes()));
        return files;
    }

    private void refuseOldTiles(TiledElement before, TiledElement after) {
        TiledOriginal.Sheet sheet =
                Objects.requireNonNull(context.original).tilesets.get(after.key());
        boolean keyed = sheet != null
                && (sheet.node().get("tiles").value() instanceof Value.Struct
                        || sheet.node().has("tileproperties"));
        if (sheet != null
                && keyed
                && !(before.list("tiles").equals(after.list("tiles"))
                        && before.list("wangsets").equals(after.list("wangsets")))) {
            throw ImportTextReader.refusal(
                    sheet.node().file() + " was not saved: the tiles of "
                            + sheet.node().text("name")
                            + " are stored as before Tiled 1.2, and cannot be edited in that form; undo those edits, or save it in a newer Tiled first");
        }
    }

    private void describeRoot(TiledPropertyExporter properties) {
        List<TileLayer.RenderOrder> orders = context.scene
                .written()
                .flatMap(it -> Stream.ofNullable(it.tiles))
                .filter(it -> context.original == null || it.size() > 0)
                .map(it -> Objects.requireNonNullElse(it.renderOrder, TileLayer.RenderOrder.RIGHT_DOWN))
                .distinct()
                .toList();
        String kept = context.original == null ? "" : context.original.map.text("renderorder");
        List<String> names = orders.stream()
                .map(it -> it.name().toLowerCase(Locale.ROOT).replace('_', '-'))
                .toList();
        map.put(
                "renderorder",
                names.isEmpty() || names.contains(kept) ? (kept.isEmpty() ? "right-down" : kept) : names.get(0));
        ExportedEntity root = context.scene.root;
        if (orders.size() > 1) {
            context.note(
                    root,
                    "a map has one render order, so all its layers are drawn "
                            + map.get("renderorder").asText());
        }
        if (!WorldInternals.inside(context.scene.world).globals().isEmpty()) {
            context.lost(null, "a map has no globals; put them on the level's entity to keep them as its properties");
        }
        context.scene.all.values().stream()
                .filter(it -> context.original != null && it.has(TileRules.class))
                .forEach(it -> context.lost(it, "a map has no rules; keep them in a rule file"));
        if (root == null) {
            return;
        }
        LevelBounds bounds = root.find(LevelBounds.class);
        ExportedEntity backdrop = root.isBackdrop() ? root : context.scene.all.get("background");
        Shape ground = backdrop != null && backdrop.isBackdrop() ? backdrop.shape : null;
        int background = ground != null
                ? ArgbColors.parse(ground.fill)
                : bounds != null ? ArgbColors.parse(bounds.background) : 0;
        map.put("backgroundcolor", background >>> 24 == 0 ? null : TiledExportContext.color(background));
        properties.give(
                map,
                "class",
                root,
                List.of(context.origin(root)),
                "LevelBounds" + (root.isBackdrop() ? " Shape" : ""),
                context.target);
        ExportedEntity before = context.before(root);
        if (root.tiles != null || root.has(IntGrid.class)) {
            context.lost(root, "the map's own entity cannot have cells; put them on an entity under it");
        }
        if (before != null && (!before.name.equals(root.name) || !before.place.equals(root.place))) {
            context.lost(root, "a map has no name or place of its own");
        }
        if (context.changed(root, "TiledProjectProperties")) {
            context.lost(root, "TiledProjectProperties are in the Tiled project, which is not written");
        }
    }

    /** Comes last, since an object that had no id gets one if something refers to it. */
    private void number(TiledElement holder) {
        for (String kind : List.of("layer", "object")) {
            for (TiledElement element : holder.list(kind + "s")) {
                boolean old = context.original != null && context.original.elements.containsKey(element.key());
                if (!old || context.ids.isNumbered(kind, element.key())) {
                    element.put("id", context.ids.numberOf(kind, element.key()));
                }
                number(element);
            }
        }
    }
}
