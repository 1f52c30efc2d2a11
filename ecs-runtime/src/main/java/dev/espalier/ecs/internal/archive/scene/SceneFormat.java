package dev.espalier.ecs.internal.archive.scene;

import java.util.Set;

/** The keys of the scene format, which docs/formats.md describes. */
public final class SceneFormat {
    public static final String NAME = "scene";
    public static final int VERSION = 1;

    static final String MARK = "espalier.scene";
    static final Set<String> FILE_KEYS = Set.of("format", "version", "types", "globals", "outside", "entities");
    static final Set<String> ENTITY_KEYS = Set.of("id", "name", "parent", "components");

    private SceneFormat() {}
}
