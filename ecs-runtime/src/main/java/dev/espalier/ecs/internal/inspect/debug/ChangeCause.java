package dev.espalier.ecs.internal.inspect.debug;

import dev.espalier.reflect.value.Value;
import org.jspecify.annotations.Nullable;

/**
 * The code that ran since the debugger's last check, to which changes are attributed.
 *
 * @param tick the world's tick count as that code saw it
 * @param system null for an edit, and for the game's code outside its systems
 */
record ChangeCause(long tick, @Nullable String system, boolean edit) {
    /** {@code system}, {@code edit} or {@code outside}. */
    String by() {
        return edit ? "edit" : system == null ? "outside" : "system";
    }

    Value.Struct.Builder describe(Value.Struct.Builder row) {
        return row.put("tick", tick).put("system", system).put("by", by());
    }
}
