package dev.espalier.editor.panels.tiles;

import dev.espalier.editor.panels.viewport.render.LenientComponentReader;
import dev.espalier.reflect.Registry;
import dev.espalier.reflect.value.Value;

/** Turns standard components into values and back. */
public final class TileComponentCodec {
    private static final Registry REGISTRY = new Registry();

    private TileComponentCodec() {}

    /** As {@link LenientComponentReader#into}. */
    public static <T> T into(T target, Class<T> type, Value.Struct fields) {
        return LenientComponentReader.into(target, type, fields);
    }

    public static <T> Value.Struct valueOf(Class<T> type, T object) {
        return REGISTRY.type(type).toValue(object).asStruct();
    }
}
