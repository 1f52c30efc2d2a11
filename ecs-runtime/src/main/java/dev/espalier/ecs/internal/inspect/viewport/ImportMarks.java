package dev.espalier.ecs.internal.inspect.viewport;

import dev.espalier.reflect.schema.TypeDef;
import dev.espalier.reflect.value.Value;
import java.util.Set;
import java.util.stream.Collectors;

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

    static boolean marksMap(TypeDef type) {
        return is(type, TILED_MAP) || is(type, LDTK_PROJECT);
    }

    static boolean marksBackdrop(TypeDef type) {
        return is(type, BACKDROP);
    }

    /** A game may have its own class for the component, in any package. */
    private static boolean is(TypeDef type, String name) {
        return name.endsWith("." + type.shortName());
    }

    Value toValue() {
        return Value.struct()
                .put("maps", handles(maps))
                .put("backdrops", handles(backdrops))
                .build();
    }

    private static Value handles(Set<Long> entities) {
        return Value.items(entities.stream().sorted().map(Value::of).toList());
    }

    static ImportMarks fromValue(Value value) {
        return value instanceof Value.Struct it
                ? new ImportMarks(entities(it.get("maps")), entities(it.get("backdrops")))
                : NONE;
    }

    private static Set<Long> entities(Value handles) {
        return handles.asList().stream().map(Value::asLong).collect(Collectors.toSet());
    }
}
