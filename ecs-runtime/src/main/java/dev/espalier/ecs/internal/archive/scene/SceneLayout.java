package dev.espalier.ecs.internal.archive.scene;

import dev.espalier.ecs.internal.archive.model.UnresolvedConflicts;
import dev.espalier.ecs.internal.core.binding.SharedObjects;
import dev.espalier.ecs.internal.level.cells.LayerCells;
import dev.espalier.reflect.schema.TypeDef;
import dev.espalier.reflect.value.Value;
import java.util.ArrayList;
import java.util.List;

/** Divides the parts of a scene into lines. A save and a merge both use it, so that they write the same bytes. */
public final class SceneLayout {
    private SceneLayout() {}

    /** Starts the file, with its format and what a reader must support. */
    public static void header(JsonLineWriter out, boolean hasObjects, boolean hasPrefabs) {
        out.open(null, '{');
        out.line("format", Value.of(SceneFormat.MARK));
        out.line("version", Value.of(SceneFormat.VERSION));
        List<Value> requires = new ArrayList<>();
        if (hasObjects) {
            requires.add(Value.of(SceneFormat.OBJECTS));
        }
        if (hasPrefabs) {
            requires.add(Value.of(SceneFormat.PREFABS));
        }
        if (!requires.isEmpty()) {
            out.line("requires", Value.items(requires));
        }
    }

    /** Writes a key of the file that the format does not define. Each unresolved conflict gets a line. */
    public static void extra(JsonLineWriter out, String key, Value value) {
        if (key.equals(UnresolvedConflicts.KEY) && value instanceof Value.Items list) {
            out.list(key, list.items());
        } else {
            out.line(key, value);
        }
    }

    /** Writes a type's description, with a line for each field and action. */
    public static void type(JsonLineWriter out, String name, Value.Struct description) {
        out.open(name, '{');
        description.fields().forEach((key, value) -> {
            if (value instanceof Value.Items list && (key.equals("fields") || key.equals("actions"))) {
                out.list(key, list.items());
            } else {
                out.line(key, value);
            }
        });
        out.close('}');
    }

    /** Writes a component on one line. Layers, tilesets and shared objects are spread out, so that one tile is a change to one line. */
    public static void component(JsonLineWriter out, String key, TypeDef type, Value value) {
        if (!(value instanceof Value.Struct fields)
                || !(LayerCells.isLayer(type)
                        || LayerCells.is(type, LayerCells.TILESET)
                        || LayerCells.is(type, LayerCells.TILESET_DETAILS)
                        || LayerCells.is(type, LayerCells.TILE_RULES)
                        || SharedObjects.is(type))) {
            out.line(key, value);
            return;
        }
        out.open(key, '{');
        fields.fields().forEach((name, field) -> {
            if (LayerCells.is(type, LayerCells.TILE_RULES)
                    && name.equals(TileRulesLayout.GROUPS)
                    && field instanceof Value.Items groups
                    && !groups.items().isEmpty()) {
                TileRulesLayout.groups(out, groups.items());
            } else if (field instanceof Value.Items list && !name.equals("opaqueTiles")) {
                out.list(name, list.items());
            } else if (name.equals(SharedObjects.is(type) ? SharedObjects.FIELD : LayerCells.FIELD)
                    && field instanceof Value.Struct runs) {
                out.open(name, '{');
                runs.fields().forEach(out::line);
                out.close('}');
            } else {
                out.line(name, field);
            }
        });
        out.close('}');
    }
}
