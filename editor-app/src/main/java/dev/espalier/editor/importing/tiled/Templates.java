package dev.espalier.editor.importing.tiled;

import dev.espalier.editor.importing.draft.Node;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;

/** The template files of one import, each read once. */
final class Templates {
    private final Map<Path, Node> files = new HashMap<>();

    ResolvedObject resolve(Node object) {
        Node link = object.get("template");
        return new ResolvedObject(
                object, link.isAbsent() ? link : files.computeIfAbsent(link.link(), file -> Tmx.linked(link)));
    }
}
