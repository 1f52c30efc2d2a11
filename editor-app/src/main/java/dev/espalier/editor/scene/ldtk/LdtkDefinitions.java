package dev.espalier.editor.scene.ldtk;

import dev.espalier.editor.scene.importing.ImportNode;
import dev.espalier.reflect.value.Value;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** A project's layers, entities, fields and tilesets by their {@code uid}, which is unique among all of them. */
final class LdtkDefinitions {
    private final ImportNode defs;
    private final Map<String, ImportNode> byUid = new HashMap<>();
    private final Set<String> entityNames = new HashSet<>();

    LdtkDefinitions(ImportNode defs) {
        this.defs = defs;
        defs.list("entities").forEach(entity -> entityNames.add(entity.text("identifier")));
        for (String section : List.of("layers", "entities", "tilesets", "levelFields")) {
            for (ImportNode definition : defs.list(section)) {
                byUid.put(definition.text("uid"), definition);
                definition.list("fieldDefs").forEach(field -> byUid.put(field.text("uid"), field));
            }
        }
    }

    /** Absent if there is none. */
    ImportNode of(ImportNode uid) {
        return byUid.getOrDefault(uid.text(), ImportNode.root(uid.file(), Value.ofNull()));
    }

    boolean namesAnEntity(String name) {
        return entityNames.contains(name);
    }

    List<ImportNode> all(String section) {
        return defs.list(section);
    }
}
