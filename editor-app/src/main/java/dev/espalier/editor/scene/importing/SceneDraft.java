package dev.espalier.editor.scene.importing;

import dev.espalier.ecs.World;
import dev.espalier.ecs.draw.Area;
import dev.espalier.ecs.internal.archive.ArchiveFiles;
import dev.espalier.ecs.internal.archive.model.ArchiveProblem;
import dev.espalier.ecs.internal.inspect.viewport.ImportMarks;
import dev.espalier.ecs.internal.level.assets.LocalFileReader;
import dev.espalier.ecs.internal.level.cells.Cells;
import dev.espalier.ecs.level.TileLayer;
import dev.espalier.ecs.level.Transform2D;
import dev.espalier.reflect.TypeInfo;
import dev.espalier.reflect.internal.io.HeapSpace;
import dev.espalier.reflect.internal.io.ResourceLimit;
import dev.espalier.reflect.schema.TypeDef;
import dev.espalier.reflect.value.Value;
import java.io.File;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.BooleanSupplier;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** The scene that an import is making, and the list of what it leaves out. */
public final class SceneDraft {
    /** An entity of the scene. */
    public final class Item {
        private final String id;
        private final Value.Struct.Builder head = Value.struct();
        private final Value.Struct.Builder components = Value.struct();

        private Item(String id) {
            this.id = id;
        }

        public String id() {
            return id;
        }

        /** Adds a standard component. */
        public Item with(Object component) {
            components.put(component.getClass().getSimpleName(), valueOf(component));
            return this;
        }

        /** Adds a standard component as a value, for one that refers to other items. */
        public Item withValue(Class<?> type, Value component) {
            components.put(type.getSimpleName(), component);
            return this;
        }

        /** Adds a struct from {@link #types()}. */
        public Item withTyped(TypedProperty component) {
            components.put(component.kind(), component.value());
            return this;
        }

        /** Adds a component that the importer names itself. */
        public Item withOwn(String type, Map<String, TypedProperty> fields) {
            return withTyped(types.own(type, fields));
        }

        /** Marks a level or a background, so that a drag over it selects what lies on it. */
        public Item asBackdrop() {
            return withOwn(ImportMarks.BACKDROP, Map.of());
        }

        /** Gives its empty layer cells, which become text only if the scene's text is asked for. */
        public Item withCells(Cells filled) {
            cells.put(id, filled);
            return this;
        }

        /** Adds a layer whose tilesets are on these entities. */
        public Item withTiles(TileLayer layer, List<Item> tilesets) {
            List<Value.Struct> links = tilesets.stream()
                    .map(tileset -> Value.struct()
                            .put("file", "")
                            .put("entity", new Value.Ref(tileset.id))
                            .build())
                    .toList();
            components.put("TileLayer", valueOf(layer).asStruct().with("tilesets", Value.items(links)));
            return this;
        }
    }

    /** The limit on copies of one repeating image, each of which is an entity. */
    public static final int MAX_COPIES = 16_384;

    private record Warning(ImportNode first, int times) {}

    /** The approximate memory to load a tile and an entity. Compressed tiles and templates can expand to many. */
    private static final int BYTES_PER_TILE = 32;

    private static final int BYTES_PER_ENTITY = 4096;

    private final Path file;
    private final BooleanSupplier yUp;
    private final int maxTiles = ResourceLimit.MAP_TILES.value();
    private final World standard = ArchiveFiles.newWorld();
    private final ImportTypeTable types = new ImportTypeTable(
            standard.schema().types().stream().map(TypeDef::shortName).collect(Collectors.toSet()));
    private final Map<String, Item> items = new LinkedHashMap<>();
    private final Map<String, Integer> repeats = new LinkedHashMap<>();
    private final Map<String, Warning> warnings = new LinkedHashMap<>();
    private final Set<Path> images = new HashSet<>();

    private final Map<String, Cells> cells = new HashMap<>();
    private long tiles;
    private @Nullable Area pictureArea;

    public SceneDraft(Path file, BooleanSupplier yUp) {
        this.file = file;
        this.yUp = yUp;
    }

    /** Adds a map's root. Where y points up it is mirrored, with its origin this far below its top, as libGDX has it. */
    public Item addRoot(String id, double height) {
        Transform2D place = new Transform2D();
        if (yUp.getAsBoolean()) {
            place.y = (float) height;
            place.scaleY = -1;
        }
        return add(id, title(), null).with(place);
    }

    /** What a picture of the map shows, in its root's space; null if its format does not say. */
    public @Nullable Area pictureArea() {
        return pictureArea;
    }

    public void setPictureArea(Area area) {
        pictureArea = area;
    }

    public ImportTypeTable types() {
        return types;
    }

    /** The file's name up to its first dot. */
    private String title() {
        return String.valueOf(file.getFileName()).replaceAll("(?<=.)\\..*", "");
    }

    public boolean has(String id) {
        return items.containsKey(id);
    }

    /** Adds an entity after its siblings. A number is appended to an id that is taken. */
    public Item add(String id, String name, @Nullable Item parent) {
        if (items.size() >= ResourceLimit.ENTITIES.value() || HeapSpace.cannotHold(items.size(), BYTES_PER_ENTITY)) {
            throw ImportNode.root(file, Value.ofNull())
                    .tooLarge(
                            items.size() >= ResourceLimit.ENTITIES.value()
                                    ? ResourceLimit.ENTITIES.refusal("the map")
                                    : HeapSpace.refusal("the map"));
        }
        String free = id;
        while (has(free)) {
            free = id + "~" + (repeats.merge(id, 1, Integer::sum) + 1);
        }
        Item item = new Item(free);
        item.head.put("id", free);
        if (!name.isEmpty()) {
            item.head.put("name", name);
        }
        if (parent != null) {
            item.head.put("parent", parent.id);
        }
        items.put(free, item);
        return item;
    }

    /** Notes one more placed tile. */
    public void countTile(ImportNode where) {
        if (++tiles > maxTiles) {
            throw where.tooLarge(ResourceLimit.MAP_TILES.refusal("the map"));
        }
        if ((tiles & 0xffff) == 0 && HeapSpace.cannotHold(tiles, BYTES_PER_TILE)) {
            throw where.tooLarge(HeapSpace.refusal("the map"));
        }
    }

    /** Returns how many of the copies that a repeating image needs will be made. */
    public int copies(ImportNode image, long wanted) {
        if (wanted > MAX_COPIES) {
            warn(image, "a repeating image is drawn only " + MAX_COPIES + " times, which does not cover its map");
        }
        return (int) Math.min(wanted, MAX_COPIES);
    }

    /** Records a loss or a change. Identical warnings are listed once, with their first place and a count. */
    public void warn(ImportNode where, String message) {
        warnings.merge(message, new Warning(where, 1), (old, now) -> new Warning(old.first, old.times + 1));
    }

    /** The path that a node names, relative to the imported file. */
    public String path(ImportNode link) {
        String text = link.text().replace('\\', '/');
        if (text.isEmpty() || text.matches("(/|[A-Za-z][\\w+]*:).*")) {
            return text;
        }
        Path folder = file.toAbsolutePath().normalize().resolveSibling("");
        return folder.relativize(link.link().toAbsolutePath().normalize())
                .toString()
                .replace(File.separatorChar, '/');
    }

    /** As {@link #path}, with a warning if there is no such file. */
    public String image(ImportNode link) {
        if (!link.text().isEmpty()
                && !LocalFileReader.isEmbedded(link.text())
                && images.add(link.link())
                && !Files.isRegularFile(link.link())) {
            warn(link, "the image " + path(link) + " is missing");
        }
        return path(link);
    }

    public TypedProperty file(ImportNode link) {
        return TypedProperty.of(path(link)).asPath();
    }

    public <T> Value valueOf(T component) {
        @SuppressWarnings("unchecked") // The object's own class.
        TypeInfo<T> type = standard.registry().type((Class<T>) component.getClass());
        return type.toValue(component);
    }

    public List<ArchiveProblem> warnings() {
        List<ArchiveProblem> listed = new ArrayList<>();
        types.mixedPaths()
                .forEach(
                        field -> listed.add(
                                new ArchiveProblem(
                                        ArchiveProblem.Severity.WARNING,
                                        file.toString(),
                                        0,
                                        1,
                                        null,
                                        "the property " + field
                                                + " is a file in some places and not in others, so a save to another folder leaves its paths as they are; give it one type")));
        warnings.forEach((message, it) -> listed.add(new ArchiveProblem(
                ArchiveProblem.Severity.WARNING,
                it.first.file().toString(),
                it.first.line(),
                1,
                null,
                (it.first.line() > 0 ? "" : it.first.place())
                        + message
                        + (it.times > 1 ? " (" + it.times + " times)" : ""))));
        return listed;
    }

    public byte[] scene() {
        return finish().bytes();
    }

    public DraftedScene finish() {
        List<Value.Struct> entities = items.values().stream()
                .map(item ->
                        item.head.put("components", item.components.build()).build())
                .toList();
        return new DraftedScene(
                Value.struct()
                        .put("format", "espalier.scene")
                        .put("version", 1)
                        .put("types", types.toValue())
                        .put("entities", Value.items(entities))
                        .build(),
                cells);
    }
}
