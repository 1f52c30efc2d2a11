package dev.espalier.editor.panels.viewport.tools;

import dev.espalier.editor.panels.viewport.arrange.ArrangeChange;
import dev.espalier.editor.panels.viewport.render.ViewportCamera;
import java.util.Optional;
import javafx.geometry.Point2D;
import javafx.scene.canvas.GraphicsContext;

/** The other levels around the one that the viewport edits. For the UI thread. */
public interface ViewportSurroundings {
    ViewportSurroundings NONE = new ViewportSurroundings() {};

    /** Draws under the world, in pixels of the view. */
    default void paintUnder(GraphicsContext g, ViewportCamera camera) {}

    /** Draws over the world and under the selection. */
    default void paintOver(GraphicsContext g, ViewportCamera camera) {}

    /**
     * Says what to do with a move that ends at this point of the world, if it leads into another level. The drag is then
     * taken back, and the action makes all of the change.
     */
    default Optional<Runnable> drop(ArrangeChange move, Point2D pointer) {
        return Optional.empty();
    }
}
