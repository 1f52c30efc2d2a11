package dev.espalier.editor.viewport;

import dev.espalier.editor.session.WorldSession;
import dev.espalier.inspector.internal.client.Requests;
import dev.espalier.reflect.internal.tree.Handles;
import org.jspecify.annotations.Nullable;

/** The name of the hovered entity. A large frame carries no names, so it is asked for, one request at a time. */
final class HoverName {
    private final WorldSession session;
    private final Runnable onArrival;
    private long entity = Handles.NONE;
    private @Nullable String name;
    private boolean asking;

    HoverName(WorldSession session, Runnable onArrival) {
        this.session = session;
        this.onArrival = onArrival;
    }

    /** The name and the handle; only the handle for an entity with no name, and until the name is known. */
    String of(long hovered, Drawing drawing, Chosen places) {
        String known = places.firstName(drawing.frame());
        if (known == null && hovered == entity) {
            known = name;
        } else if (known == null && !asking) {
            ask(hovered);
        }
        return known == null ? Handles.text(hovered) : known + "  " + Handles.text(hovered);
    }

    private void ask(long hovered) {
        asking = true;
        var unused = session.call(Requests.get(Handles.text(hovered))).whenComplete((detail, failure) -> {
            asking = false;
            entity = hovered;
            name = detail == null ? null : detail.name();
            onArrival.run();
        });
    }
}
