package dev.espalier.editor.panels.tiles;

import dev.espalier.reflect.Registry;
import dev.espalier.reflect.TypeInfo;
import dev.espalier.reflect.value.FieldPath;
import dev.espalier.reflect.value.Value;
import dev.espalier.reflect.value.ValueException;
import java.util.Map;

/** Turns standard components into values and back. */
final class TileComponentCodec {
    private static final Registry REGISTRY = new Registry();

    private TileComponentCodec() {}

    /** Writes fields into a new object. One that is null, unknown or does not fit keeps its default. */
    static <T> T into(T target, Class<T> type, Value.Struct fields) {
        TypeInfo<T> info = REGISTRY.type(type);
        for (Map.Entry<String, Value> field : fields.fields().entrySet()) {
            try {
                if (!field.getValue().isNull()) {
                    info.write(target, FieldPath.root().key(field.getKey()), field.getValue());
                }
            } catch (ValueException misfit) {
                // The Problems panel lists it; the rest of the layer can still be drawn.
            }
        }
        return target;
    }

    static <T> Value.Struct valueOf(Class<T> type, T object) {
        return REGISTRY.type(type).toValue(object).asStruct();
    }
}
