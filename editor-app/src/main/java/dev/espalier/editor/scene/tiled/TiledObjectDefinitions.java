package dev.espalier.editor.scene.tiled;

import dev.espalier.editor.scene.importing.DefinitionCollector;
import dev.espalier.editor.scene.importing.ImportNode;
import dev.espalier.editor.scene.importing.SceneDraft;
import dev.espalier.editor.scene.importing.TypedProperty;
import dev.espalier.reflect.internal.values.ValueTrees;
import dev.espalier.reflect.value.Value;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.stream.Stream;

/** Reads the classes and templates that objects of a Tiled map can have, as the objects that Tiled would place. */
public final class TiledObjectDefinitions {
    private static final int TEMPLATE_DEPTH = 4;
    private static final int MAX_FILES_SEARCHED = 20_000;
    private static final List<String> LOOK_KEYS =
            List.of("gid", "width", "height", "point", "ellipse", "capsule", "polygon", "polyline", "text");

    private final ImportNode map;
    private final ImportNode nothing;
    private final DefinitionCollector collector;
    private final TiledTilesetIndex tilesets;
    private final TiledPropertyImporter properties;
    private final TiledProjectTypes declared;
    private final TiledObjectImporter objects;

    /** Each with the name of the first layer that uses it, or the empty string. */
    private final Map<Path, String> templates = new TreeMap<>();

    private final Map<String, String> layersOfClasses = new HashMap<>();

    /** By class, the first object of the map that has no template. */
    private final Map<String, ImportNode> samples = new HashMap<>();

    private TiledObjectDefinitions(ImportNode map, DefinitionCollector collector) {
        this.map = map;
        this.collector = collector;
        SceneDraft draft = collector.draft();
        nothing = ImportNode.root(map.file(), Value.ofNull());
        tilesets = new TiledTilesetIndex(map.list("tilesets"), draft);
        properties = new TiledPropertyImporter(map, draft);
        declared = new TiledProjectTypes(map, draft);
        objects = new TiledObjectImporter(
                draft, TiledProjection.of(map, draft), tilesets, properties, new TiledTemplateCache());
    }

    /** The map's path must be absolute. */
    public static void read(ImportNode map, DefinitionCollector collector) {
        TiledObjectDefinitions reader = new TiledObjectDefinitions(map, collector);
        reader.survey(map, collector.draft().add("map", "", null));
        reader.addTemplates();
        Set<String> classes = new TreeSet<>(reader.samples.keySet());
        classes.addAll(reader.declared.names());
        classes.forEach(reader::addClass);
    }

    /** The map's objects add the properties that their classes do not declare. */
    private void survey(ImportNode group, SceneDraft.Item parent) {
        for (ImportNode object : group.list("objects")) {
            objects.add(object, group, parent, TiledLayerStyle.PLAIN, 0);
            if (object.has("template")) {
                templates.putIfAbsent(object.get("template").link(), group.text("name"));
            } else {
                samples.putIfAbsent(classOf(object), object);
                layersOfClasses.putIfAbsent(classOf(object), group.text("name"));
            }
        }
        group.list("layers").forEach(layer -> survey(layer, parent));
    }

    private String classOf(ImportNode object) {
        int gid = new ResolvedTiledObject(object, nothing).gid();
        TiledTilesetIndex.Range range = gid == 0 ? null : tilesets.holding(gid, object);
        return TiledPropertyImporter.classOf(
                List.of(range == null ? nothing : range.sheet().tile(range.idOf(gid)), object));
    }

    private void addTemplates() {
        Path folder = Objects.requireNonNull(map.file().getParent());
        Stream.concat(
                        Stream.of(folder),
                        declared.project().list("folders").stream().map(ImportNode::link))
                .distinct()
                .forEach(this::findTemplates);
        for (Map.Entry<Path, String> template : templates.entrySet()) {
            Path file = template.getKey();
            add(
                    String.valueOf(file.getFileName()).replaceFirst("(?<=.)\\.[^.]*$", ""),
                    "Templates",
                    "",
                    template.getValue(),
                    Value.struct().put("template", folder.relativize(file).toString()));
        }
    }

    private void findTemplates(Path folder) {
        try (Stream<Path> files = Files.walk(folder, TEMPLATE_DEPTH)) {
            files.limit(MAX_FILES_SEARCHED)
                    .filter(file ->
                            file.toString().endsWith(".tx") || file.toString().endsWith(".tj"))
                    .forEach(file -> templates.putIfAbsent(file, ""));
        } catch (IOException | UncheckedIOException unreadable) {
            collector.warn("the templates in " + folder + " could not all be listed");
        }
    }

    private void addClass(String name) {
        ImportNode definition = declared.named(name);
        if (name.isEmpty() || definition.text("type").equals("enum")) {
            return;
        }
        String color = definition.has("color")
                ? TypedProperty.hex(0xff000000 | definition.get("color").color(0))
                : "";
        TypedProperty type = collector.draft().types().struct("tiled." + name, properties.resolved(name, List.of()));
        collector.addType(type, color.isEmpty() ? ValueTrees.EMPTY : ValueTrees.EMPTY.with("color", Value.of(color)));
        ImportNode sample = samples.get(name);
        if (sample == null
                && definition.has("useAs")
                && definition.list("useAs").stream().noneMatch(use -> use.text().equals("object"))) {
            return;
        }
        Value.Struct.Builder object = Value.struct().put("type", name);
        if (sample == null) {
            object.put("width", map.count("tilewidth", 16)).put("height", map.count("tileheight", 16));
        } else {
            LOOK_KEYS.forEach(key -> object.put(key, sample.get(key).value()));
            // With no declaration, only its objects tell which properties a class has.
            object.put(
                    "properties",
                    (definition.isAbsent() ? sample : nothing).get("properties").value());
        }
        add(
                name,
                sample == null ? "Unused classes" : "Classes",
                type.kind(),
                layersOfClasses.getOrDefault(name, ""),
                object);
    }

    private void add(String name, String group, String type, String layer, Value.Struct.Builder object) {
        ImportNode node = ImportNode.root(map.file(), object.build());
        collector.addEntity(
                name, group, type, layer, holder -> objects.add(node, nothing, holder, TiledLayerStyle.PLAIN, 0));
    }
}
