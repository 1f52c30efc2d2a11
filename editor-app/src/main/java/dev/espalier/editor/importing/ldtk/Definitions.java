package dev.espalier.editor.importing.ldtk;

import dev.espalier.editor.importing.draft.Node;
import dev.espalier.reflect.value.Value;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** A project's layers, entities, fields and tilesets by their {@code uid}, which is unique among all of them. */
final class Definitions {
    private final Node defs;
    private final Map<String, Node> byUid = new HashMap<>();
    private final Set<String> entityNames = new HashSet<>();

    Definitions(Node defs) {
        this.defs = defs;
        defs.list("entities").forEach(entity -> entityNames.add(entity.text("identifier")));
        for (String section : List.of("layers", "entities", "tilesets", "levelFields")) {
            for (Node definition : defs.list(section)) {
                byUid.put(definition.text("uid"), definition);
                definition.list("fieldDefs").forEach(field -> byUid.put(field.text("uid"), field));
            }
        }
    }

    /** Absent if there is none. */
    Node of(Node uid) {
        return byUid.getOrDefault(uid.text(), Node.root(uid.file(), Value.ofNull()));
    }

    boolean namesAnEntity(String name) {
        return entityNames.contains(name);
    }

    List<Node> all(String section) {
        return defs.list(section);
    }
}
