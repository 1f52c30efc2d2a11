package dev.espalier.ecs.internal.inspect.diff;

import dev.espalier.ecs.internal.access.EntityOrigin;
import dev.espalier.reflect.value.Value;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * One entity of some {@link SceneContents}, or their globals. Its parent and its references are ids.
 *
 * @param origin where it was loaded from, which its asset paths are relative to
 * @param components by the type's full name; a named global's is followed by {@code #name}
 */
public record EntityContents(
        String id,
        @Nullable EntityOrigin origin,
        @Nullable String name,
        @Nullable String parent,
        Map<String, Value> components) {
    /** The id of the item that holds the globals. */
    public static final String GLOBALS = "\0globals";

    EntityContents with(Map<String, Value> others) {
        return new EntityContents(id, origin, name, parent, others);
    }

    /** The type that a key of {@link #components} names. */
    public static String typeOf(String component) {
        int mark = component.indexOf('#');
        return mark < 0 ? component : component.substring(0, mark);
    }
}
