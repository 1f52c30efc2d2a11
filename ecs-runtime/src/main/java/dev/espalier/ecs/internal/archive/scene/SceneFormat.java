package dev.espalier.ecs.internal.archive.scene;

import dev.espalier.ecs.internal.archive.model.ProblemCollector;
import dev.espalier.ecs.internal.feature.prefabs.PrefabRootChange;
import dev.espalier.reflect.value.Value;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.Set;

/** The keys of the scene format, which docs/reference/file-formats.md describes. */
public final class SceneFormat {
    public static final String NAME = "scene";
    public static final int VERSION = 1;

    static final String MARK = "espalier.scene";
    static final String PREFABS = "prefabs";
    static final String OBJECTS = "objects";
    static final String PREFAB_FILES = "prefabFiles";
    static final Set<String> FILE_KEYS =
            Set.of("format", "version", "requires", "types", "globals", "outside", PREFABS, PREFAB_FILES, "entities");
    static final Set<String> ENTITY_KEYS = Set.of("id", "name", "parent", "components");

    private SceneFormat() {}

    /** A scene that holds one instance of the prefab at this link. */
    public static byte[] instanceOf(String link) {
        String name = link.substring(link.lastIndexOf('/') + 1).replaceFirst("\\..*", "");
        Value entry = Value.struct()
                .put("id", name)
                .put("prefab", link)
                .put(PrefabRootChange.KEY, true)
                .build();
        return Value.struct()
                .put("format", MARK)
                .put("version", VERSION)
                .put("entities", Value.items(List.of(entry)))
                .build()
                .toString()
                .getBytes(StandardCharsets.UTF_8);
    }

    /** Returns false if a scene certainly has no prefab instance. This is quicker than parsing it. */
    public static boolean mayLink(byte[] scene) {
        return new String(scene, StandardCharsets.ISO_8859_1).replace("\0", "").contains("\"prefab\"");
    }

    /** A scene's characters, whichever encoding it has. */
    public static String text(byte[] scene, String name) {
        return SceneText.decode(scene, new ProblemCollector(name)).toString();
    }
}
