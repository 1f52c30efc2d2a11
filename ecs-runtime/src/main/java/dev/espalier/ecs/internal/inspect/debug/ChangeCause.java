package dev.espalier.ecs.internal.inspect.debug;

import dev.espalier.ecs.internal.inspect.protocol.DebugMessages.ChangeAuthor;
import org.jspecify.annotations.Nullable;

/**
 * The code that ran since the debugger's last check, to which changes are attributed.
 *
 * @param tick the world's tick count as that code saw it
 * @param system null for an edit, and for the game's code outside its systems
 */
record ChangeCause(long tick, @Nullable String system, boolean edit) {

    ChangeAuthor describe(DetectedChange change) {
        return change.late() ? new ChangeAuthor(tick, null, "unknown") : describe();
    }

    ChangeAuthor describe() {
        return new ChangeAuthor(tick, system, edit ? "edit" : system == null ? "outside" : "system");
    }
}
