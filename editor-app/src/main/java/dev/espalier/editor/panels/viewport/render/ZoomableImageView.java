package dev.espalier.editor.panels.viewport.render;

import javafx.beans.property.ObjectProperty;
import javafx.beans.property.SimpleObjectProperty;
import javafx.scene.canvas.Canvas;
import javafx.scene.canvas.GraphicsContext;
import javafx.scene.input.ScrollEvent;
import javafx.scene.layout.Region;

/** A canvas that fits its content into view until the user zooms or pans. It is painted in each layout pass. */
public abstract class ZoomableImageView extends Region {
    protected static final double MAX_ZOOM = 128;
    private static final double MIN_ZOOM = 1 / 64.0;
    private static final double ZOOM_PER_SCROLLED_PIXEL = 1.005;

    public final ObjectProperty<ViewportCamera> camera = new SimpleObjectProperty<>(ViewportCamera.START);

    private final Canvas canvas = new Canvas();
    private boolean steered;

    protected ZoomableImageView(String name, String help) {
        getChildren().add(canvas);
        canvas.setManaged(false);
        setMinSize(0, 0);
        setFocusTraversable(true);
        setAccessibleText(name);
        setAccessibleHelp(help);
        setOnScroll(this::scroll);
        setOnZoom(event -> zoom(event.getZoomFactor(), event.getX(), event.getY()));
        camera.subscribe((before, now) -> requestLayout());
    }

    /** The camera, of the same size, that shows all of the content. */
    protected abstract ViewportCamera showingAll(ViewportCamera sized);

    protected abstract void paint(GraphicsContext g, ViewportCamera now);

    private void scroll(ScrollEvent event) {
        if (Math.abs(event.getDeltaX()) > Math.abs(event.getDeltaY())) {
            steer(camera.get().panned(event.getDeltaX(), 0));
        } else if (!event.isDirect()) {
            zoom(Math.pow(ZOOM_PER_SCROLLED_PIXEL, event.getDeltaY()), event.getX(), event.getY());
        }
        event.consume();
    }

    protected final void steer(ViewportCamera next) {
        steered = true;
        camera.set(next);
    }

    /** Fits the content into view again, from now on. */
    protected final void showAll() {
        steered = false;
        requestLayout();
    }

    private void zoom(double factor, double x, double y) {
        steer(camera.get()
                .zoomed(Math.max(MIN_ZOOM, Math.min(MAX_ZOOM, camera.get().zoom() * factor)), x, y));
    }

    /** Zooms in for 1 and out for -1, about the middle of the view. */
    public final void zoomStep(int direction) {
        zoom(Math.pow(Math.sqrt(2), direction), getWidth() / 2, getHeight() / 2);
    }

    @Override
    protected final void layoutChildren() {
        canvas.setWidth(getWidth());
        canvas.setHeight(getHeight());
        ViewportCamera sized = camera.get().resized(getWidth(), getHeight());
        ViewportCamera next = steered ? sized : showingAll(sized);
        if (!next.equals(camera.get())) {
            camera.set(next);
        }
        GraphicsContext g = canvas.getGraphicsContext2D();
        g.clearRect(0, 0, getWidth(), getHeight());
        paint(g, next);
    }
}
