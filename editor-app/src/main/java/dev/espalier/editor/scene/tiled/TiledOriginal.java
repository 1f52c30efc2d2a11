package dev.espalier.editor.scene.tiled;

import dev.espalier.editor.scene.importing.ImportNode;
import dev.espalier.editor.scene.importing.ImportTextReader;
import dev.espalier.editor.scene.importing.SceneDraft;
import dev.espalier.editor.scene.tiled.document.TiledDocument;
import java.nio.file.Path;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** A map and its tilesets and templates as they were read, with the element that each imported entity came from. */
public final class TiledOriginal {
    /**
     * A tileset of the map.
     *
     * @param file null for one that is inside the map
     * @param firstGid 0 for one that only a template names
     */
    record Sheet(ImportNode node, @Nullable Path file, int firstGid) {}

    final ImportNode map;
    final TiledTemplateCache templates = new TiledTemplateCache();
    final TiledProjectTypes types;
    final Map<String, Sheet> tilesets = new LinkedHashMap<>();

    /** The layers and objects by entity id, each before those inside it. */
    final Map<String, ImportNode> elements = new LinkedHashMap<>();

    private final Map<Path, byte[]> files = new LinkedHashMap<>();
    private final Map<String, Integer> repeats = new HashMap<>();

    /** Takes the bytes of a map that has been imported. Reads the files that it names. */
    public TiledOriginal(Path file, byte[] bytes) {
        files.put(file, bytes);
        map = parse(file, bytes);
        types = new TiledProjectTypes(map, new SceneDraft(file, () -> false));
        for (ImportNode entry : map.list("tilesets")) {
            addTileset(entry, entry.count("firstgid", 1));
        }
        addLayers(map);
    }

    private static ImportNode parse(Path file, byte[] bytes) {
        return ImportTextReader.isXml(bytes) ? TmxReader.read(file, bytes) : ImportTextReader.json(file, bytes);
    }

    private void addTileset(ImportNode entry, int firstGid) {
        ImportNode source = entry.get("source");
        Path file = source.isAbsent() ? null : source.link();
        ImportNode node = file == null ? entry : parse(file, files.computeIfAbsent(file, unread -> source.readLink()));
        tilesets.put("tileset-" + (tilesets.size() + 1), new Sheet(node, file, firstGid));
    }

    private void addLayers(ImportNode group) {
        for (ImportNode layer : group.list("layers")) {
            add(layer.has("id") ? "layer-" + layer.count("id", 0) : "layer", layer);
            addLayers(layer);
            for (ImportNode object : layer.list("objects")) {
                add(object.count("id", 0) == 0 ? "object" : "object-" + object.count("id", 0), object);
                ResolvedTiledObject resolved = templates.resolve(object);
                ImportNode tileset = resolved.template().get("tileset");
                if (resolved.gid() != 0
                        && !resolved.hasOwnTile()
                        && tileset.has("source")
                        && !files.containsKey(tileset.get("source").link())) {
                    addTileset(tileset, 0);
                }
            }
        }
    }

    private void add(String id, ImportNode element) {
        int times = repeats.merge(id, 1, Integer::sum);
        elements.put(times == 1 ? id : id + "~" + times, element);
    }

    public Path file() {
        return map.file();
    }

    /** The map and its external tilesets. */
    public Map<Path, byte[]> files() {
        return Collections.unmodifiableMap(files);
    }

    public boolean isXml() {
        return map.value().asStruct().has(ImportNode.LINE);
    }

    TiledDocument document(Path file) {
        return new TiledDocument(ImportTextReader.decoded(file, Objects.requireNonNull(files.get(file))));
    }
}
