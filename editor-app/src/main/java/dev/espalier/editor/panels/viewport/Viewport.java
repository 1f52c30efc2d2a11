package dev.espalier.editor.panels.viewport;

import dev.espalier.ecs.internal.inspect.viewport.ViewportFrame;
import dev.espalier.editor.panels.viewport.model.FramePresenter;
import dev.espalier.editor.panels.viewport.render.ViewportCamera;
import dev.espalier.editor.panels.viewport.render.ViewportImageCache;
import dev.espalier.editor.panels.viewport.render.ViewportLayer;
import dev.espalier.editor.panels.viewport.tools.ViewportTool;
import java.util.List;
import javafx.geometry.Point2D;
import javafx.scene.canvas.GraphicsContext;

/** The viewport as tools and layers see it. For the UI thread. */
public interface Viewport {
    /** Earlier tools have the first claim on a press, and all come before the viewport's own handles. */
    void addTool(ViewportTool tool);

    /**
     * Gives a tool every click, until it stops claiming them. It is deactivated by Enter, Escape, a right click or the
     * choice of another tool.
     */
    void hold(ViewportTool tool);

    /** Says that one of the added tools has the pointer, so that none of the viewport's own is shown as chosen. */
    void setPanelToolActive(boolean active);

    /** Replaces the layers. Call it again when one's order or extent has changed. */
    void setLayers(List<? extends ViewportLayer> layers);

    ViewportCamera camera();

    ViewportFrame frame();

    /** The frame as it is drawn: with a drag, animation and parallax. Its nodes are those of {@link #frame}. */
    ViewportFrame drawnFrame();

    FramePresenter presenter();

    /** Where something new goes for a point of the world: on the grid while snapping is on, and else a round place. */
    Point2D snapped(double x, double y);

    /** Listens for each new frame, before it is laid out. */
    void beforeFrame(Runnable listener);

    /** Whether the user has locked or hidden an entity, or one above it. */
    boolean isLocked(long entity);

    /** Says what a tool does, at the bottom of the view. For a tool that is painting. */
    void paintHint(GraphicsContext g, String text);

    ViewportImageCache images();

    /** Draws the world again at the next pulse. */
    void redraw();

    /** Draws only the tools and the selection again. */
    void redrawMarks();
}
