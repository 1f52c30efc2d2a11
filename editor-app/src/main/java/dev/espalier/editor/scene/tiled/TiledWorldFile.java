package dev.espalier.editor.scene.tiled;

import dev.espalier.ecs.internal.archive.ArchiveFiles;
import dev.espalier.editor.scene.importing.ImportNode;
import dev.espalier.editor.scene.importing.ImportTextReader;
import dev.espalier.reflect.value.Num;
import dev.espalier.reflect.value.Value;
import java.io.File;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.regex.PatternSyntaxException;
import java.util.stream.Stream;

/**
 * A {@code .world} file in Tiled's format, which says where levels lie. It is immutable, and keeps unknown keys.
 *
 * @param entries those that it lists, and then those that its patterns find in its folder; each level once
 */
public record TiledWorldFile(Path file, Value.Struct stored, List<Entry> entries) {
    public static final String ENDING = ".world";

    private static final String MAPS = "maps";
    private static final String FILE_NAME = "fileName";
    private static final String GRID_WIDTH = "gridWidth";
    private static final String GRID_HEIGHT = "gridHeight";

    /**
     * Where a level's origin lies, with y down.
     *
     * @param width its size when it was placed, or 0
     * @param byName whether a pattern places it
     */
    public record Entry(Path level, double x, double y, double width, double height, boolean byName) {}

    public static boolean matches(Path file) {
        return String.valueOf(file.getFileName()).toLowerCase(Locale.ROOT).endsWith(ENDING);
    }

    /** A world that has no file yet. */
    public static TiledWorldFile empty(Path file) {
        return new TiledWorldFile(
                file,
                Value.struct()
                        .put(MAPS, Value.items(List.of()))
                        .put("type", "world")
                        .build(),
                List.of());
    }

    /** Blocks on the disk. Throws an {@link EcsException} that names the place of a fault. */
    public static TiledWorldFile read(Path file) throws IOException {
        ImportNode root = ImportTextReader.json(file, ArchiveFiles.read(file));
        if (!(root.value() instanceof Value.Struct stored)
                || !(root.has(MAPS) || root.has("patterns") || root.text("type").equals("world"))) {
            throw root.fault("this is not a world, which has \"maps\" or \"patterns\"");
        }
        Map<Path, Entry> entries = new LinkedHashMap<>();
        for (ImportNode map : root.list(MAPS)) {
            if (map.text(FILE_NAME).isEmpty()) {
                throw map.fault("a map of a world needs a \"fileName\"");
            }
            Path level = map.get(FILE_NAME).link().normalize();
            entries.putIfAbsent(
                    level,
                    new Entry(
                            level,
                            map.number("x", 0),
                            map.number("y", 0),
                            Math.max(0, map.number("width", 0)),
                            Math.max(0, map.number("height", 0)),
                            false));
        }
        for (ImportNode pattern : root.list("patterns")) {
            matching(file, pattern).forEach(entry -> entries.putIfAbsent(entry.level, entry));
        }
        List.of(GRID_WIDTH, GRID_HEIGHT).forEach(key -> root.number(key, 0));
        return new TiledWorldFile(file, stored, List.copyOf(entries.values()));
    }

    private static List<Entry> matching(Path file, ImportNode pattern) throws IOException {
        Pattern names;
        try {
            names = Pattern.compile(pattern.text("regexp"));
        } catch (PatternSyntaxException e) {
            throw pattern.fault("the \"regexp\" is wrong: " + e.getDescription());
        }
        if (names.matcher("").groupCount() != 2) {
            throw pattern.fault("the \"regexp\" needs two groups, for x and y");
        }
        double stepX = pattern.number("multiplierX", 1);
        double stepY = pattern.number("multiplierY", 1);
        List<Entry> found = new ArrayList<>();
        try (Stream<Path> siblings = Files.list(file.resolveSibling("."))) {
            for (Path level : siblings.filter(Files::isRegularFile).sorted().toList()) {
                Matcher name = names.matcher(String.valueOf(level.getFileName()));
                if (name.find()) {
                    found.add(new Entry(
                            level.normalize(),
                            captured(name, 1) * stepX + pattern.number("offsetX", 0),
                            captured(name, 2) * stepY + pattern.number("offsetY", 0),
                            pattern.number("mapWidth", Math.abs(stepX)),
                            pattern.number("mapHeight", Math.abs(stepY)),
                            true));
                }
            }
        }
        return found;
    }

    /** Tiled takes whatever is no whole number for 0. */
    private static int captured(Matcher name, int group) {
        String text = Objects.toString(name.group(group), "");
        return text.matches("[-+]?\\d{1,9}") ? Integer.parseInt(text) : 0;
    }

    public Optional<Entry> entryOf(Path level) {
        return entries.stream().filter(entry -> entry.level.equals(level)).findFirst();
    }

    /** The width of a cell of its grid; 0 if levels lie freely. */
    public double gridWidth() {
        return stored.get(GRID_WIDTH) instanceof Num number ? number.asDouble() : 0;
    }

    public double gridHeight() {
        return stored.get(GRID_HEIGHT) instanceof Num number ? number.asDouble() : 0;
    }

    /** Whether only the levels that touch the edited one are shown around it. */
    public boolean showsOnlyAdjacent() {
        return stored.get("onlyShowAdjacentMaps").equals(Value.of(true));
    }

    /** A copy with this grid, or with none for a size of 0. */
    public TiledWorldFile withGrid(double width, double height) {
        return new TiledWorldFile(
                file,
                width > 0 && height > 0
                        ? stored.with(GRID_HEIGHT, number(height)).with(GRID_WIDTH, number(width))
                        : stored.without(GRID_WIDTH).without(GRID_HEIGHT),
                entries);
    }

    /** A copy in which these levels are added or moved. It refuses one that a pattern places. */
    public TiledWorldFile with(List<Entry> placed) throws IOException {
        Map<Path, Entry> all = new LinkedHashMap<>();
        entries.forEach(entry -> all.put(entry.level, entry));
        Map<Path, Entry> changed = new LinkedHashMap<>();
        for (Entry entry : placed) {
            Entry before = all.put(entry.level, entry);
            if (before != null && before.byName) {
                throw new IOException(file.getFileName() + " places " + entry.level.getFileName()
                        + " by the numbers in its name; rename it to move it");
            }
            changed.put(entry.level, entry);
        }
        List<Value> maps = new ArrayList<>();
        for (Value.Struct map : listed()) {
            Entry entry = changed.remove(levelOf(map));
            maps.add(entry == null ? map : filled(map, entry));
        }
        for (Entry entry : changed.values()) {
            String name =
                    file.resolveSibling("").relativize(entry.level).toString().replace(File.separatorChar, '/');
            maps.add(filled(Value.struct().put(FILE_NAME, name).build(), entry));
        }
        return new TiledWorldFile(file, stored.with(MAPS, Value.items(maps)), List.copyOf(all.values()));
    }

    /** A copy that does not list this level. */
    public TiledWorldFile without(Path level) {
        List<Value.Struct> rest =
                listed().stream().filter(map -> !levelOf(map).equals(level)).toList();
        return new TiledWorldFile(
                file,
                rest.size() == listed().size() ? stored : stored.with(MAPS, Value.items(rest)),
                entries.stream().filter(entry -> !entry.level.equals(level)).toList());
    }

    private List<Value.Struct> listed() {
        return stored.get(MAPS) instanceof Value.Items maps
                ? maps.items().stream().map(Value::asStruct).toList()
                : List.of();
    }

    private Path levelOf(Value.Struct map) {
        return file.resolveSibling(map.get(FILE_NAME).asText().replace('\\', '/'))
                .normalize();
    }

    /** New keys come in Tiled's order. */
    private static Value.Struct filled(Value.Struct map, Entry entry) {
        return map.with("height", number(entry.height))
                .with("width", number(entry.width))
                .with("x", number(entry.x))
                .with("y", number(entry.y));
    }

    /** Tiled reads only whole numbers. */
    private static Value number(double number) {
        return Value.of(Math.round(number));
    }

    /** The file's content, laid out as Tiled does it, so that a move changes only its own lines. */
    public byte[] bytes() {
        return (laidOut(stored, "") + "\n").getBytes(StandardCharsets.UTF_8);
    }

    private static String laidOut(Value value, String indent) {
        String inner = indent + "    ";
        List<String> lines = new ArrayList<>();
        if (value instanceof Value.Struct struct) {
            struct.fields().forEach((key, part) -> lines.add(inner + Value.of(key) + ": " + laidOut(part, inner)));
        } else if (value instanceof Value.Items list) {
            list.items().forEach(item -> lines.add(inner + laidOut(item, inner)));
        }
        if (lines.isEmpty()) {
            return value.toString();
        }
        String body = "\n" + String.join(",\n", lines) + "\n" + indent;
        return value instanceof Value.Struct ? "{" + body + "}" : "[" + body + "]";
    }
}
