package dev.espalier.editor.panels.viewport.tools;

import dev.espalier.editor.document.session.WorldSession;
import dev.espalier.editor.panels.viewport.model.ViewportModel;
import dev.espalier.editor.panels.viewport.render.HandlePainter;
import dev.espalier.editor.panels.viewport.render.ViewportCamera;
import dev.espalier.editor.panels.viewport.render.ViewportThemeColors;
import dev.espalier.reflect.internal.values.HandleBits;
import javafx.scene.canvas.GraphicsContext;
import org.jspecify.annotations.Nullable;

/** Gives the entity that is clicked to the field that is waiting for one. */
public record EntityPickTool(WorldSession session, ViewportModel model, ViewportThemeColors palette)
        implements ViewportTool {
    public EntityPickTool {
        session.selection()
                .entities()
                .addListener((property, before, now) -> session.picking().cancel());
    }

    @Override
    public boolean claims(At at) {
        return session.picking().isWaiting();
    }

    @Override
    public void release(At at) {
        long entity = model.pick(at.x(), at.y());
        if (entity != HandleBits.NONE) {
            session.picking().give(HandleBits.text(entity));
        }
    }

    @Override
    public void paint(GraphicsContext g, ViewportCamera camera, @Nullable At pointer) {
        if (session.picking().isWaiting()) {
            String name = pointer == null ? null : LinkTool.aim(g, palette, model, pointer);
            new HandlePainter(g, palette)
                    .hint(
                            camera,
                            "Click " + (name == null ? "an entity" : name) + " for "
                                    + session.picking().purpose() + ". Escape cancels");
        }
    }
}
