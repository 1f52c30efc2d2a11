package dev.espalier.reflect.internal.mapping.library.art;

import dev.espalier.reflect.internal.mapping.library.LibraryContainer;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Names the objects of a loaded Tiled map, which entities that were made from them often keep. */
final class MapObjectNames {
    private MapObjectNames() {}

    /**
     * Such as {@code chest#12@64.0,32.0}. Nothing leads from an object to its map, so its name and its place in the file
     * tell it from another map's object of that id. Null for one that no file gave an id.
     */
    static @Nullable String of(Object mapObject) {
        Object table = GdxFields.get(GdxFields.get(mapObject, "properties"), "properties");
        Map<?, ?> properties = (Map<?, ?>)
                Objects.requireNonNull(LibraryContainer.of(table.getClass())).view(table);
        return properties.get("id") instanceof Integer id
                        && properties.get("x") instanceof Float x
                        && properties.get("y") instanceof Float y
                ? Objects.requireNonNullElse(GdxFields.find(mapObject, "name"), "object") + "#" + id + "@" + x + "," + y
                : null;
    }
}
