package dev.espalier.editor.panels.viewport.render;

import dev.espalier.reflect.Registry;
import dev.espalier.reflect.TypeInfo;
import dev.espalier.reflect.value.FieldPath;
import dev.espalier.reflect.value.Value;
import dev.espalier.reflect.value.ValueException;
import java.util.Map;

/** Reads a standard component from a frame, whose values nothing has checked. */
public final class LenientComponentReader {
    private static final Registry REGISTRY = new Registry();

    private LenientComponentReader() {}

    /** Writes fields into a new object. One that is null, unknown or does not fit keeps its default. */
    public static <T> T into(T target, Class<T> type, Value.Struct fields) {
        TypeInfo<T> info = REGISTRY.type(type);
        for (Map.Entry<String, Value> field : fields.fields().entrySet()) {
            try {
                if (!field.getValue().isNull()) {
                    info.write(target, FieldPath.root().key(field.getKey()), field.getValue());
                }
            } catch (ValueException misfit) {
                // The Problems panel lists it; the rest can still be drawn.
            }
        }
        return target;
    }
}
