package dev.espalier.editor.viewport;

import dev.espalier.editor.session.WorldSession;
import dev.espalier.reflect.internal.tree.Handles;
import javafx.scene.canvas.GraphicsContext;
import org.jspecify.annotations.Nullable;

/** Gives the entity that is clicked to the field that is waiting for one. */
record PickTool(WorldSession session, ViewportModel model, Palette palette) implements Tool {
    PickTool {
        session.selection()
                .entities()
                .addListener((property, before, now) -> session.picking().cancel());
    }

    @Override
    public boolean claims(At at) {
        return session.picking().isWaiting();
    }

    @Override
    public void press(At at) {}

    @Override
    public void drag(At at) {}

    @Override
    public void release(At at) {
        long entity = model.pick(at.x(), at.y());
        if (entity != Handles.NONE) {
            session.picking().give(Handles.text(entity));
        }
    }

    @Override
    public void cancel() {}

    @Override
    public void paint(GraphicsContext g, Camera camera, @Nullable At pointer) {
        if (session.picking().isWaiting()) {
            String name = pointer == null ? null : LinkTool.aim(g, palette, model, pointer);
            new Pen(g, palette)
                    .advice(
                            camera,
                            "Click " + (name == null ? "an entity" : name) + " for "
                                    + session.picking().purpose() + ". Escape cancels");
        }
    }
}
