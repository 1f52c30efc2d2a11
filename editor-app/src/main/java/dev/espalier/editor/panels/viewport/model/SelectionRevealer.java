package dev.espalier.editor.panels.viewport.model;

import dev.espalier.editor.document.session.WorldSession;
import dev.espalier.editor.panels.viewport.render.BoundingRect;
import dev.espalier.editor.panels.viewport.render.ViewportCamera;
import java.util.List;
import javafx.application.Platform;

/** Pans to the selection when asked to, once it has been drawn, unless it is in view already. */
public final class SelectionRevealer {
    private final WorldSession session;
    private final ViewportModel model;
    private List<String> wanted = List.of();

    private SelectionRevealer(WorldSession session, ViewportModel model) {
        this.session = session;
        this.model = model;
    }

    /** Listens for as long as the tab lives. */
    public static void install(WorldSession session, ViewportModel model) {
        SelectionRevealer revealer = new SelectionRevealer(session, model);
        session.selection().onBringIntoView(() -> {
            revealer.wanted = session.selection().get();
            revealer.reveal();
        });
        model.onDrawing(revealer::reveal);
        model.camera.addListener((property, before, now) -> {
            if (before.width() == 0) {
                Platform.runLater(revealer::reveal);
            }
        });
    }

    private void reveal() {
        ViewportCamera camera = model.camera.get();
        if (wanted.isEmpty() || model.drawing().isEmpty() || camera.width() == 0) {
            return;
        }
        boolean current = wanted.equals(session.selection().get());
        wanted = List.of();
        BoundingRect bounds = model.drawing().bounds(model.selected());
        if (current && !bounds.isEmpty() && !camera.visible(0).contains(bounds.centerX(), bounds.centerY())) {
            model.framing.steer(new ViewportCamera(
                    bounds.centerX(), bounds.centerY(), camera.zoom(), camera.yUp(), camera.width(), camera.height()));
        }
    }
}
