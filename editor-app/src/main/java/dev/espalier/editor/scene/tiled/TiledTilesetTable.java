package dev.espalier.editor.scene.tiled;

import dev.espalier.ecs.draw.Scenery;
import dev.espalier.ecs.error.EcsException;
import dev.espalier.ecs.internal.level.assets.AssetUriResolver;
import dev.espalier.ecs.internal.level.assets.LocalFileReader;
import dev.espalier.ecs.internal.level.cells.CellContent;
import dev.espalier.ecs.internal.level.cells.LayerCells;
import dev.espalier.ecs.internal.level.tiles.TilesetPictures;
import dev.espalier.ecs.level.ColorKey;
import dev.espalier.ecs.level.Sprite;
import dev.espalier.ecs.level.TileLayer;
import dev.espalier.ecs.level.Tileset;
import dev.espalier.ecs.level.TilesetData;
import dev.espalier.ecs.level.TilesetDetails;
import dev.espalier.editor.scene.importing.ImageSize;
import dev.espalier.editor.scene.importing.ImportNode;
import dev.espalier.editor.scene.importing.ImportTextReader;
import dev.espalier.editor.scene.importing.SceneDraft;
import java.io.ByteArrayInputStream;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The tilesets of a map that is being written, and the global ids that they cover. It adds one for a loose picture. */
final class TiledTilesetTable {
    /** One tileset. */
    static final class Entry {
        final String key;
        final String name;
        final TilesetData data;
        final @Nullable ExportedEntity entity;
        final TiledOriginal.@Nullable Sheet origin;

        /** The file that it is written in. */
        final Path holder;

        /** Null for a collection of images, and for a sheet that cannot be read. */
        final @Nullable ImageSize sheet;

        /** 0 until the map lists it. */
        int firstGid;

        private int highestUsed = -1;
        private final Map<Integer, Tileset.Picture> pictures = new HashMap<>();

        Entry(
                String key,
                String name,
                TilesetData data,
                @Nullable ExportedEntity entity,
                TiledOriginal.@Nullable Sheet origin,
                TiledExportContext context) {
            this.key = key;
            this.name = name;
            this.data = data;
            this.entity = entity;
            this.origin = origin;
            holder = origin != null && origin.file() != null ? origin.file() : context.target;
            sheet = isSheet()
                    ? context.imageSize(data.locate(data.tileset().image)).orElse(null)
                    : null;
            Objects.requireNonNullElse(data.tileset().pictures, List.<Tileset.Picture>of()).stream()
                    .filter(Objects::nonNull)
                    .forEach(it -> pictures.putIfAbsent(it.id(), it));
        }

        boolean isSheet() {
            return !Objects.toString(data.tileset().image, "").isEmpty();
        }

        Collection<Tileset.Picture> pictures() {
            return pictures.values();
        }

        /** Tiled cuts a sheet into as many columns as fit, whatever the tileset says. */
        int columns() {
            Tileset it = data.tileset();
            return Math.max(
                    1,
                    sheet == null
                            ? it.columns
                            : TilesetPictures.fitting(sheet.width(), it.tileWidth, it.margin, it.spacing));
        }

        /** One more than its highest id. */
        int size() {
            Tileset it = data.tileset();
            if (!isSheet()) {
                return pictures.keySet().stream().mapToInt(id -> id + 1).max().orElse(0);
            }
            return sheet == null
                    ? Math.max(
                            highestUsed + 1, origin == null ? 0 : origin.node().count("tilecount", 0))
                    : columns() * TilesetPictures.fitting(sheet.height(), it.tileHeight, it.margin, it.spacing);
        }

        /** A tile's id as Tiled counts; -1 if Tiled has no such tile. */
        int idInTiled(int id) {
            int own = Math.max(1, data.tileset().columns);
            if (id < 0 || !isSheet() || own == columns()) {
                return Math.max(-1, id);
            }
            return id % own < columns() ? id / own * columns() + id % own : -1;
        }

        /** The tile that shows a picture; -1 if none does. */
        private int find(Tileset.Picture wanted, int likely) {
            Tileset it = data.tileset();
            int across = Math.max(1, it.tileWidth + it.spacing);
            int down = Math.max(1, it.tileHeight + it.spacing);
            int cut = (wanted.sourceY() - it.margin) / down * it.columns + (wanted.sourceX() - it.margin) / across;
            return Stream.concat(Stream.of(likely, cut), pictures.keySet().stream())
                    .filter(id -> shows(id, wanted) && idInTiled(id) >= 0)
                    .findFirst()
                    .orElse(-1);
        }

        private boolean shows(int id, Tileset.Picture wanted) {
            Tileset.Picture it = pictures.containsKey(id)
                    ? pictures.get(id)
                    : isSheet() ? TilesetPictures.picture(data.tileset(), id) : null;
            return it != null
                    && it.sourceX() == wanted.sourceX()
                    && it.sourceY() == wanted.sourceY()
                    && it.sourceWidth() == wanted.sourceWidth()
                    && it.sourceHeight() == wanted.sourceHeight()
                    && data.locate(Objects.toString(it.image(), "")).equals(wanted.image());
        }
    }

    /** A tile, with the id that the scene has for it. */
    record Found(Entry tileset, int id) {}

    private final TiledExportContext context;
    private final Scenery scenery;
    private final Map<String, Entry> entries = new LinkedHashMap<>();
    private final List<Entry> listed = new ArrayList<>();
    private final Map<ExportedEntity, List<@Nullable Entry>> ofLayers = new HashMap<>();
    private final Map<ExportedEntity, Found> ofSprites = new HashMap<>();

    TiledTilesetTable(TiledExportContext context) {
        this.context = context;
        scenery = Scenery.of(
                context.scene.world, uri -> new ByteArrayInputStream(LocalFileReader.bytes(uri)), warning -> {});
        context.scene.all.values().stream()
                .filter(it -> it.has(Tileset.class))
                .forEach(it -> entries.put(
                        it.id,
                        new Entry(
                                it.id,
                                it.name,
                                scenery.tileset(it.entity),
                                it,
                                context.original == null ? null : context.original.tilesets.get(it.id),
                                context)));
        context.scene.written().filter(it -> it.tiles != null).forEach(this::addLayer);
        context.scene
                .written()
                .filter(it -> it.role == ExportedEntity.Role.OBJECT && it.sprite != null)
                .forEach(this::addSprite);
        List<Entry> kept = entries.values().stream()
                .filter(it -> it.origin != null && it.origin.firstGid() > 0)
                .sorted(Comparator.comparingInt(
                        it -> Objects.requireNonNull(it.origin).firstGid()))
                .toList();
        for (Entry entry : kept) {
            Entry last = listed.isEmpty() ? null : listed.get(listed.size() - 1);
            int first = Objects.requireNonNull(entry.origin).firstGid();
            entry.firstGid = last != null && last.firstGid + last.highestUsed >= first ? nextGid() : first;
            listed.add(entry);
        }
        // An exported map's templates bring in a second, unused copy of their tileset.
        Set<String> names = new HashSet<>();
        for (Entry entry : entries.values()) {
            boolean wanted = names.add(entry.name + " " + entry.size()) || entry.highestUsed >= 0;
            if (entry.origin == null && wanted && (entry.isSheet() || entry.size() > 0)) {
                list(entry);
            }
        }
    }

    private int nextGid() {
        Entry last = listed.isEmpty() ? null : listed.get(listed.size() - 1);
        long next = last == null ? 1 : (long) last.firstGid + Math.max(1, Math.max(last.size(), last.highestUsed + 1L));
        if (next > TiledTilesetIndex.ID) {
            throw ImportTextReader.refusal(
                    "the tilesets have over " + TiledTilesetIndex.ID + " tiles, which is more than a map can number");
        }
        return (int) next;
    }

    private void list(Entry entry) {
        if (entry.firstGid == 0) {
            entry.firstGid = nextGid();
            listed.add(entry);
        }
    }

    private void addLayer(ExportedEntity layer) {
        TileLayer tiles = Objects.requireNonNull(layer.tiles);
        List<@Nullable TilesetData> all = scenery.tilesets(layer.entity);
        List<@Nullable Entry> linked = new ArrayList<>();
        for (int i = 0; i < all.size(); i++) {
            TileLayer.TilesetLink link = tiles.tilesets.get(i);
            TilesetData data = all.get(i);
            ExportedEntity holder = data == null || link.entity() == null
                    ? null
                    : context.scene.find(link.entity().bits());
            if (data == null) {
                linked.add(null);
            } else if (holder != null && entries.containsKey(holder.id)) {
                linked.add(entries.get(holder.id));
            } else {
                linked.add(entries.computeIfAbsent(context.uri(layer, link.file()), uri -> {
                    context.note(layer, "the tileset " + link.file() + " is copied into the map");
                    return new Entry(uri, stem(uri), data, null, null, context);
                }));
            }
        }
        ofLayers.put(layer, linked);
        LayerCells.cellsOf(tiles).forEach((x, y, content) -> {
            for (CellContent.Part part : content.parts()) {
                Entry entry = part.tileset() < linked.size() ? linked.get(part.tileset()) : null;
                if (entry != null) {
                    entry.highestUsed = Math.max(entry.highestUsed, part.id());
                }
            }
        });
    }

    private static String stem(String uri) {
        return LocalFileReader.placeOf(uri)
                .map(it -> String.valueOf(it.getFileName()).replaceFirst("(?<=.)\\..*", ""))
                .orElse("image");
    }

    private void addSprite(ExportedEntity object) {
        Sprite sprite = Objects.requireNonNull(object.sprite);
        ImportNode info = object.get("TiledObjectInfo");
        int recorded = (int) info.number("tile", -1);
        Tileset.Picture picture =
                picture(object, sprite.image, sprite.sourceX, sprite.sourceY, sprite.sourceWidth, sprite.sourceHeight);
        int colorKey = TilesetPictures.colorKey(object.find(ColorKey.class));
        if (context.original != null && !info.text("template").isEmpty() && !isTaken(info.text("tileset"))) {
            addOfTemplate(context.uri(object, info.text("template")));
        }
        Found found = null;
        for (Entry entry : entries.values()) {
            boolean named = entry.name.equals(info.text("tileset"));
            // A tile with no picture, or one whose tileset has been edited, is known only by its number.
            int id = named && recorded >= 0 && (picture.image().isEmpty() || isUnedited(object, entry))
                    ? recorded
                    : entry.find(picture, recorded);
            if (id >= 0
                    && (named || entry.data.colorKey() == colorKey)
                    && (found == null || (named && !found.tileset.name.equals(entry.name)))) {
                found = new Found(entry, id);
            }
        }
        if (found == null
                && picture.sourceWidth() > 0
                && picture.sourceHeight() > 0
                && !picture.image().isEmpty()) {
            Entry added = loose(picture, colorKey, object);
            found = new Found(added, added.find(picture, 0));
        }
        if (found == null || found.id < 0) {
            context.lost(object, "the image of its Sprite cannot be read, so it has no tile");
        } else {
            found.tileset.highestUsed = Math.max(found.tileset.highestUsed, found.id);
            ofSprites.put(object, found);
        }
    }

    /** A new instance may show a tile of a tileset that the original neither lists nor has among its templates. */
    private void addOfTemplate(String uri) {
        try {
            ImportNode source = context.template(uri).get("tileset").get("source");
            if (!source.isAbsent()) {
                ImportNode node = TmxReader.linked(source);
                Tileset tileset = new ParsedTiledTileset(node, new SceneDraft(context.target, () -> false)).tileset;
                AssetUriResolver links =
                        new AssetUriResolver(context.target.toUri().toString());
                TilesetData data = new TilesetData(tileset, new TilesetDetails(), 0, path -> links.resolve(null, path));
                String key = source.link().toString();
                entries.putIfAbsent(
                        key,
                        new Entry(
                                key,
                                node.text("name"),
                                data,
                                null,
                                new TiledOriginal.Sheet(node, source.link(), 0),
                                context));
            }
        } catch (EcsException unreadable) {
            // The object's picture gets a tileset of its own.
            return;
        }
    }

    /** Whether an object still shows the picture that it was imported with, which came from this tileset. */
    private boolean isUnedited(ExportedEntity object, Entry entry) {
        ExportedEntity before = context.before(object);
        long gid = (long) context.origin(object).number("gid", 0) & TiledTilesetIndex.ID;
        return before != null
                && entry.origin != null
                && (gid == 0
                        || gid - entry.origin.firstGid()
                                == (long) object.get("TiledObjectInfo").number("tile", -1))
                && Stream.of("sourceX", "sourceY", "sourceWidth", "sourceHeight")
                        .allMatch(key -> before.get("Sprite")
                                .text(key)
                                .equals(object.get("Sprite").text(key)))
                && context.uri(before, before.get("Sprite").text("image"))
                        .equals(context.uri(object, object.get("Sprite").text("image")));
    }

    /** With an absolute image, and a size of 0 made to reach the image's edge. */
    Tileset.Picture picture(ExportedEntity holder, @Nullable String image, int x, int y, int width, int height) {
        String uri = context.uri(holder, image);
        ImageSize size = width > 0 && height > 0
                ? new ImageSize(0, 0)
                : context.imageSize(uri).orElse(new ImageSize(0, 0));
        return new Tileset.Picture(
                0, uri, x, y, width > 0 ? width : size.width() - x, height > 0 ? height : size.height() - y);
    }

    /** Cuts the image as a sheet if any margin and spacing give this picture, since every reader of maps knows sheets. */
    private Entry loose(Tileset.Picture picture, int colorKey, ExportedEntity user) {
        int x = picture.sourceX();
        int y = picture.sourceY();
        int width = picture.sourceWidth();
        int height = picture.sourceHeight();
        ImageSize size = context.imageSize(picture.image()).orElse(new ImageSize(x + width, y + height));
        Tileset tileset = null;
        for (int margin = 0; tileset == null && margin <= Math.min(x, y) && x + width <= size.width(); margin++) {
            for (int spacing = 0; tileset == null && spacing <= Math.max(x, y); spacing++) {
                if ((x - margin) % (width + spacing) == 0 && (y - margin) % (height + spacing) == 0) {
                    tileset = new Tileset(
                            picture.image(),
                            width,
                            height,
                            TilesetPictures.fitting(size.width(), width, margin, spacing));
                    tileset.margin = margin;
                    tileset.spacing = spacing;
                }
            }
        }
        if (tileset == null) {
            tileset = new Tileset("", width, height, 0);
            tileset.pictures.add(picture);
            context.note(
                    user,
                    "its picture fits no grid of its image, so it is a tile with a rectangle of its own, which needs Tiled 1.9");
        }
        String name = stem(picture.image());
        for (int copy = 2; isTaken(name); copy++) {
            name = stem(picture.image()) + " " + copy;
        }
        context.note(user, "an object shows a tile, so its image is added to the map as a tileset");
        Entry entry = new Entry(
                "picture " + name,
                name,
                new TilesetData(tileset, new TilesetDetails(), colorKey, path -> path),
                null,
                null,
                context);
        entries.put(entry.key, entry);
        return entry;
    }

    private boolean isTaken(String name) {
        return entries.values().stream().anyMatch(it -> it.name.equals(name));
    }

    /** A tileset for each of a layer's links; null for one that is missing. */
    List<@Nullable Entry> ofLayer(ExportedEntity layer) {
        return ofLayers.getOrDefault(layer, List.of());
    }

    @Nullable
    Found ofSprite(ExportedEntity object) {
        return ofSprites.get(object);
    }

    /** Without flips; 0 if Tiled has no such tile. */
    int gid(Entry entry, int id) {
        list(entry);
        int tile = entry.idInTiled(id);
        return tile < 0 || tile > TiledTilesetIndex.ID - entry.firstGid ? 0 : entry.firstGid + tile;
    }

    /** Those that the map lists, in the original's order and then by their ids. */
    List<Entry> listed() {
        List<String> original = context.original == null ? List.of() : List.copyOf(context.original.tilesets.keySet());
        return listed.stream()
                .sorted(Comparator.comparingInt(it ->
                        it.origin != null && it.origin.firstGid() > 0 ? original.indexOf(it.key) : Integer.MAX_VALUE))
                .toList();
    }

    Collection<Entry> all() {
        return entries.values();
    }
}
