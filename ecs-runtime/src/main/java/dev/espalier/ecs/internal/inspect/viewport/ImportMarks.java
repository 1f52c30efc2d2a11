package dev.espalier.ecs.internal.inspect.viewport;

import dev.espalier.reflect.schema.TypeDef;
import java.util.Set;

/**
 * The entities of a frame that an importer has marked, which the viewport treats as their own editor does.
 *
 * @param maps the roots of Tiled maps and LDtk projects
 * @param backdrops levels and backgrounds, which lie behind most things and are seldom the target of a drag
 */
public record ImportMarks(Set<Long> maps, Set<Long> backdrops) {
    public static final String TILED_MAP = "tiled.TiledMapInfo";
    public static final String LDTK_PROJECT = "ldtk.LdtkProjectInfo";
    public static final String BACKDROP = "imported.ImportedBackdrop";

    static final ImportMarks NONE = new ImportMarks(Set.of(), Set.of());

    public static boolean marksMap(TypeDef type) {
        return is(type, TILED_MAP) || is(type, LDTK_PROJECT);
    }

    public static boolean marksBackdrop(TypeDef type) {
        return is(type, BACKDROP);
    }

    /** A game may have its own class for the component, in any package. */
    private static boolean is(TypeDef type, String name) {
        return name.endsWith("." + type.shortName());
    }
}
