package dev.espalier.editor.panels.viewport.render;

import dev.espalier.ecs.internal.inspect.protocol.ReadMessages.WorldGet;
import dev.espalier.editor.document.session.SessionCapabilities;
import dev.espalier.editor.document.session.WorldSession;
import dev.espalier.editor.ui.tasks.LatestTaskRunner;
import dev.espalier.reflect.internal.values.HandleBits;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/** The name of the hovered entity. A large frame carries no names, so it is asked for, one request at a time. */
public final class HoveredEntityName {
    private final WorldSession session;
    private final Runnable onArrival;
    private long entity = HandleBits.NONE;
    private @Nullable String name;
    private final LatestTaskRunner requests = new LatestTaskRunner();

    public HoveredEntityName(WorldSession session, Runnable onArrival) {
        this.session = session;
        this.onArrival = onArrival;
    }

    /** The name. Without one, and until it is known, a game's entity goes by its handle. */
    public String of(long hovered, FrameLayout drawing, FrameSelection places) {
        String known = places.firstName(drawing.frame());
        if (known == null && hovered == entity) {
            known = name;
        } else if (known == null) {
            requests.run(() -> hovered == entity ? CompletableFuture.completedFuture(true) : ask(hovered));
        }
        if (known != null) {
            return known;
        }
        return SessionCapabilities.mayBeFile(session.info().getValue()) ? "Entity" : HandleBits.text(hovered);
    }

    private CompletableFuture<?> ask(long hovered) {
        return session.call(new WorldGet(HandleBits.text(hovered))).whenComplete((detail, failure) -> {
            entity = hovered;
            name = detail == null ? null : detail.name();
            onArrival.run();
        });
    }
}
