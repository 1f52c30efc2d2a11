package dev.espalier.editor.scene.tiled;

import dev.espalier.ecs.internal.level.geometry.ArgbColors;
import dev.espalier.ecs.internal.level.tiles.TilesetPictures;
import dev.espalier.ecs.level.TerrainSet;
import dev.espalier.ecs.level.TerrainTile;
import dev.espalier.ecs.level.TerrainType;
import dev.espalier.ecs.level.TileFrame;
import dev.espalier.ecs.level.TileInfo;
import dev.espalier.ecs.level.TileProperty;
import dev.espalier.ecs.level.TileShape;
import dev.espalier.ecs.level.Tileset;
import dev.espalier.editor.scene.importing.ImageSize;
import dev.espalier.editor.scene.importing.ImportNode;
import dev.espalier.editor.scene.tiled.TiledTilesetTable.Entry;
import dev.espalier.editor.scene.tiled.document.TiledElement;
import dev.espalier.reflect.value.Value;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Writes a tileset with its tiles' properties, collision shapes, frames and terrains. */
final class TiledTilesetExporter {
    /** The steps to a tile's sides and corners, clockwise from the top. */
    private static final int[][] CLOCKWISE = {{0, -1}, {1, -1}, {1, 0}, {1, 1}, {0, 1}, {-1, 1}, {-1, 0}, {-1, -1}};

    private final TiledExportContext context;
    private final TiledPropertyExporter properties;
    private final Entry entry;
    private final Tileset tileset;
    private final ImportNode origin;
    private final ImportNode info;

    TiledTilesetExporter(TiledExportContext context, TiledPropertyExporter properties, Entry entry) {
        this.context = context;
        this.properties = properties;
        this.entry = entry;
        tileset = entry.data.tileset();
        origin = entry.origin == null ? context.absent() : entry.origin.node();
        info = entry.entity == null ? context.absent() : entry.entity.get("TiledTilesetInfo");
    }

    TiledElement export() {
        TiledElement element = new TiledElement("tileset", entry.key)
                .put("name", properties.legible(entry.name, entry.entity))
                .put("tilewidth", tileset.tileWidth)
                .put("tileheight", tileset.tileHeight)
                .put("spacing", tileset.spacing)
                .put("margin", tileset.margin)
                .put(
                        "tilecount",
                        entry.isSheet() ? entry.size() : entry.pictures().size())
                .put("columns", entry.isSheet() ? entry.columns() : 0)
                .put("objectalignment", info.has("objectalignment") ? info.text("objectalignment") : "unspecified")
                .put("tilerendersize", tileset.fit == Tileset.Fit.ORIGINAL ? "tile" : "grid")
                .put("fillmode", keepsProportions(entry) ? "preserve-aspect-fit" : "stretch");
        if (info.has("backgroundcolor")) {
            element.put("backgroundcolor", TiledExportContext.color(ArgbColors.parse(info.text("backgroundcolor"))));
        }
        if (entry.isSheet()) {
            image(element, tileset.image, entry.data.colorKey(), entry.sheet);
            if (!entry.pictures().isEmpty()) {
                context.lost(
                        entry.entity,
                        "a tileset is a sheet or a collection of images, so the pictures beside its sheet are left out");
            }
        }
        if (tileset.offsetX != 0 || tileset.offsetY != 0) {
            element.add(
                    "tileoffset",
                    new TiledElement("tileoffset", "")
                            .put("x", Math.round(tileset.offsetX))
                            .put("y", Math.round(tileset.offsetY)));
        }
        addGrid(element);
        addTransformations(element);
        if (entry.entity != null) {
            properties.give(element, "class", entry.entity, List.of(origin), "ColorKey", entry.holder);
        }
        return element.addAll("tiles", tiles())
                .addAll(
                        "wangsets",
                        entry.data.terrainSets().stream().map(this::terrainSet).toList());
    }

    static boolean keepsProportions(Entry entry) {
        Tileset.Fit fit = entry.data.tileset().fit;
        return fit == Tileset.Fit.CONTAIN
                || (fit == Tileset.Fit.ORIGINAL
                        && entry.entity != null
                        && entry.entity.get("TiledTilesetInfo").text("fillmode").equals("preserve-aspect-fit"));
    }

    private void image(TiledElement element, String path, int colorKey, @Nullable ImageSize size) {
        element.put("image", TiledExportContext.link(entry.data.locate(path), entry.holder));
        if (colorKey != 0) {
            element.put("transparentcolor", TiledExportContext.color(colorKey));
        }
        if (size != null) {
            element.put("imagewidth", size.width()).put("imageheight", size.height());
        }
    }

    private void addGrid(TiledElement element) {
        int width = info.count("gridwidth", tileset.tileWidth);
        int height = info.count("gridheight", tileset.tileHeight);
        boolean isometric = info.text("gridorientation").equals("isometric");
        if (isometric || width != tileset.tileWidth || height != tileset.tileHeight) {
            element.add(
                    "grid",
                    new TiledElement("grid", "")
                            .put("orientation", isometric ? "isometric" : "orthogonal")
                            .put("width", width)
                            .put("height", height));
        }
    }

    /** Tiled has one choice of turns for all of a tileset's terrain sets. */
    private void addTransformations(TiledElement element) {
        List<String> keys = List.of("hflip", "vflip", "rotate", "preferuntransformed");
        List<List<Boolean>> ofSets = entry.data.terrainSets().stream()
                .map(set -> List.of(
                        set.flipX(),
                        set.flipY(),
                        set.rotate(),
                        set.preferUnturned() && (set.flipX() || set.flipY() || set.rotate())))
                .distinct()
                .toList();
        List<Boolean> flags = ofSets.isEmpty()
                ? keys.stream().map(key -> info.get(key).flag(false)).toList()
                : ofSets.get(0);
        if (ofSets.size() > 1) {
            context.lost(
                    entry.entity,
                    "all terrain sets of a tileset may turn tiles in the same ways, so each gets those of the first");
        }
        if (flags.contains(true)) {
            TiledElement turns = new TiledElement("transformations", "");
            IntStream.range(0, keys.size())
                    .forEach(i -> turns.put(keys.get(i), flags.get(i).booleanValue()));
            element.add("transformations", turns);
        }
    }

    private List<TiledElement> tiles() {
        Map<Integer, ImportNode> origins = new HashMap<>();
        if (origin.get("tiles").value() instanceof Value.Items) {
            origin.list("tiles").forEach(it -> origins.put(it.count("id", 0), it));
        }
        Map<Integer, TiledElement> tiles = new TreeMap<>();
        IntFunction<TiledElement> tile =
                id -> tiles.computeIfAbsent(id, absent -> new TiledElement("tile", Integer.toString(id)).put("id", id));
        for (Tileset.Picture picture : entry.isSheet() ? List.<Tileset.Picture>of() : entry.pictures()) {
            String path = Objects.toString(picture.image(), "");
            ImageSize whole = context.imageSize(entry.data.locate(path))
                    .orElse(new ImageSize(picture.sourceWidth(), picture.sourceHeight()));
            TiledElement element = tile.apply(picture.id());
            image(element, path, 0, whole);
            if (picture.sourceX() != 0
                    || picture.sourceY() != 0
                    || !whole.equals(new ImageSize(picture.sourceWidth(), picture.sourceHeight()))) {
                element.put("x", picture.sourceX())
                        .put("y", picture.sourceY())
                        .put("width", picture.sourceWidth())
                        .put("height", picture.sourceHeight());
            }
        }
        for (TileInfo details : entry.data.details().tiles) {
            if (details != null && !details.isPlain() && entry.idInTiled(details.id()) >= 0) {
                describe(
                        tile.apply(entry.idInTiled(details.id())),
                        details,
                        origins.getOrDefault(details.id(), context.absent()));
            }
        }
        return List.copyOf(tiles.values());
    }

    private void describe(TiledElement tile, TileInfo details, ImportNode before) {
        List<TileProperty> own = new ArrayList<>(details.properties());
        if (!details.tags().isEmpty()) {
            own.add(new TileProperty.OfString("tags", String.join(",", details.tags())));
        }
        if (!details.customData().isEmpty()) {
            own.add(new TileProperty.OfString("customData", details.customData()));
        }
        if (own.size() > details.properties().size()) {
            context.note(
                    entry.entity, "the tags and custom data of tiles are kept in the properties tags and customData");
        }
        if (details.borders() != null) {
            context.lost(entry.entity, "Tiled has no borders for stretched tiles");
        }
        tile.put("type", details.className().isEmpty() ? null : details.className())
                .put("probability", details.weight() == 1 ? Value.ofNull() : Value.of(details.weight()))
                .addAll("properties", properties.of(details.className(), own, before, entry));
        for (TileFrame frame : details.frames()) {
            tile.add(
                    "animation",
                    new TiledElement(
                                    "frame",
                                    Integer.toString(tile.list("animation").size()))
                            .put("tileid", Math.max(0, entry.idInTiled(frame.tile())))
                            .put("duration", frame.millis()));
        }
        if (!details.shapes().isEmpty()) {
            tile.add("objectgroup", shapes(details, before.get("objectgroup").list("objects")));
        }
    }

    private TiledElement shapes(TileInfo details, List<ImportNode> before) {
        TiledProjection projection = TiledProjection.ofCollision(ImportNode.root(
                context.target,
                Value.struct()
                        .put("orientation", info.text("gridorientation"))
                        .put("width", info.count("gridwidth", 1))
                        .put("height", info.count("gridheight", 1))
                        .build()));
        Tileset.Picture picture = TilesetPictures.picture(tileset, details.id());
        float above = projection.isIsometric()
                ? (picture == null ? tileset.tileHeight : picture.sourceHeight()) - projection.grid().cellHeight
                : 0;
        TiledElement group = new TiledElement("objectgroup", "")
                .put("name", "")
                .put("draworder", "index")
                .put("opacity", 1)
                .put("visible", true);
        int nextId = details.shapes().stream().mapToInt(TileShape::id).max().orElse(0) + 1;
        Set<Integer> taken = new HashSet<>();
        for (TileShape shape : details.shapes()) {
            int id = shape.id() > 0 && taken.add(shape.id()) ? shape.id() : nextId++;
            ImportNode was = before.stream()
                    .filter(it -> it.count("id", 0) == id)
                    .findFirst()
                    .orElse(context.absent());
            double[] at = TiledMapFrame.unproject(projection, shape.x() - projection.originX(), shape.y() - above);
            TiledElement object = new TiledElement("object", Integer.toString(id))
                    .put("id", id)
                    .put("name", shape.name())
                    .put("type", shape.className())
                    .put("x", at[0])
                    .put("y", at[1])
                    .put("rotation", shape.rotation())
                    .put("visible", !shape.hidden())
                    .addAll("properties", properties.of(shape.className(), shape.properties(), was, entry));
            TiledOutlines.give(
                    object,
                    shape.kind(),
                    shape.width(),
                    shape.height(),
                    shape.points(),
                    projection,
                    was.isAbsent() ? "point" : new ResolvedTiledObject(was, context.absent()).figure());
            group.add("objects", object);
        }
        return group;
    }

    private TiledElement terrainSet(TerrainSet set) {
        // A set that has been renamed is still the one that the original has under its first name.
        String key = entry.origin == null || set.formerNames().isEmpty()
                ? set.name()
                : set.formerNames().get(0);
        ImportNode before = origin.list("wangsets").stream()
                .filter(it -> it.text("name").equals(key))
                .findFirst()
                .orElse(context.absent());
        TiledElement element = new TiledElement("wangset", key)
                .put("name", set.name())
                .put("class", set.className())
                .put("type", set.kind().name().toLowerCase(Locale.ROOT))
                .put("tile", entry.idInTiled(set.icon()))
                .addAll("properties", properties.of(set.className(), set.properties(), before, entry));
        List<Integer> ids = set.terrains().stream().map(TerrainType::id).toList();
        List<ImportNode> colors = before.list("colors");
        for (TerrainType terrain : set.terrains()) {
            ImportNode was = terrain.id() >= 1 && terrain.id() <= colors.size()
                    ? colors.get(terrain.id() - 1)
                    : context.absent();
            element.add(
                    "colors",
                    new TiledElement("wangcolor", Integer.toString(terrain.id()))
                            .put("name", terrain.name())
                            .put("class", terrain.className())
                            .put("color", TiledExportContext.color(ArgbColors.parse(terrain.color())))
                            .put("tile", entry.idInTiled(terrain.icon()))
                            .put("probability", terrain.weight())
                            .addAll(
                                    "properties",
                                    properties.of(terrain.className(), terrain.properties(), was, entry)));
        }
        Map<Integer, TiledElement> marked = new TreeMap<>();
        for (TerrainTile tile : entry.data.terrainTiles(set.name())) {
            int id = entry.idInTiled(tile.id());
            List<Value> marks = Arrays.stream(CLOCKWISE)
                    .map(step -> Value.of(ids.indexOf(tile.at(step[0], step[1])) + 1))
                    .toList();
            if (id >= 0 && !marks.stream().allMatch(Value.of(0)::equals)) {
                marked.put(
                        id,
                        new TiledElement("wangtile", Integer.toString(id))
                                .put("tileid", id)
                                .put("wangid", Value.items(marks)));
            }
            if (tile.at(0, 0) != 0 || set.dualGrid()) {
                context.lost(
                        entry.entity, "Tiled's terrain sets have no dual grid and no mark in the middle of a tile");
            }
        }
        return element.addAll("wangtiles", List.copyOf(marked.values()));
    }
}
