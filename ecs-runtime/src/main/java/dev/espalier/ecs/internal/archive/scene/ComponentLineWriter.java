package dev.espalier.ecs.internal.archive.scene;

import dev.espalier.ecs.internal.core.binding.SharedObjects;
import dev.espalier.ecs.internal.level.cells.LayerCells;
import dev.espalier.reflect.schema.TypeDef;
import dev.espalier.reflect.value.Value;

/** Writes a component on one line, but spreads out layers, tilesets and shared objects, so that one tile is a change to one line. */
public final class ComponentLineWriter {
    private ComponentLineWriter() {}

    public static void write(JsonLineWriter out, String key, TypeDef type, Value value) {
        if (!(value instanceof Value.Struct fields)
                || !(LayerCells.isLayer(type) || LayerCells.is(type, LayerCells.TILESET) || SharedObjects.is(type))) {
            out.line(key, value);
            return;
        }
        out.open(key, '{');
        fields.fields().forEach((name, field) -> {
            if (field instanceof Value.Items list) {
                out.open(name, '[');
                list.items().forEach(item -> out.line(null, item));
                out.close(']');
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
