package dev.espalier.editor.scene.tiled;

import dev.espalier.editor.scene.importing.ImportNode;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;

/** The template files of one import, each read once. */
final class TiledTemplateCache {
    private final Map<Path, ImportNode> files = new HashMap<>();

    ResolvedTiledObject resolve(ImportNode object) {
        ImportNode link = object.get("template");
        return new ResolvedTiledObject(
                object, link.isAbsent() ? link : files.computeIfAbsent(link.link(), file -> TmxReader.linked(link)));
    }
}
