package dev.espalier.editor.panels.viewport.render;

import dev.espalier.ecs.internal.level.geometry.Affine2D;

/**
 * The part of the world that is on screen.
 *
 * @param x the world point at the middle of the view
 * @param zoom pixels to a world unit
 * @param width the size of the view, in pixels
 */
public record ViewportCamera(double x, double y, double zoom, boolean yUp, double width, double height) {
    /** The part of the plane that can be viewed. Anything outside it, or without a valid position, is left out. */
    static final BoundingRect REACH = BoundingRect.at(0, 0).grown(1e12);

    public static final ViewportCamera START = new ViewportCamera(0, 0, 1, false, 0, 0);

    private static final double MIN_ZOOM = 1e-10;
    private static final double MAX_ZOOM = 4096;

    public ViewportCamera {
        x = Math.max(REACH.left(), Math.min(REACH.right(), x));
        y = Math.max(REACH.top(), Math.min(REACH.bottom(), y));
        zoom = Math.max(MIN_ZOOM, Math.min(MAX_ZOOM, zoom));
    }

    private double zoomY() {
        return yUp ? -zoom : zoom;
    }

    public Affine2D toScreen() {
        return new Affine2D(zoom, 0, 0, zoomY(), screenX(0), screenY(0));
    }

    public double screenX(double worldX) {
        return (worldX - x) * zoom + width / 2;
    }

    public double screenY(double worldY) {
        return (worldY - y) * zoomY() + height / 2;
    }

    public double worldX(double screenX) {
        return (screenX - width / 2) / zoom + x;
    }

    public double worldY(double screenY) {
        return (screenY - height / 2) / zoomY() + y;
    }

    public BoundingRect screen() {
        return new BoundingRect(0, 0, width, height);
    }

    BoundingRect inWorld(BoundingRect onScreen) {
        return BoundingRect.between(
                worldX(onScreen.left()), worldY(onScreen.top()), worldX(onScreen.right()), worldY(onScreen.bottom()));
    }

    /** The part of the world in view, and this many pixels around it. */
    public BoundingRect visible(double margin) {
        return inWorld(screen().grown(margin));
    }

    public ViewportCamera resized(double newWidth, double newHeight) {
        return new ViewportCamera(x, y, zoom, yUp, newWidth, newHeight);
    }

    public ViewportCamera withYUp(boolean up) {
        return new ViewportCamera(x, y, zoom, up, width, height);
    }

    /** Pans the view by some pixels. */
    public ViewportCamera panned(double dx, double dy) {
        return new ViewportCamera(x - dx / zoom, y - dy / zoomY(), zoom, yUp, width, height);
    }

    /** Zooms so that what is under a point of the screen stays there. */
    public ViewportCamera zoomed(double newZoom, double screenX, double screenY) {
        ViewportCamera closer = new ViewportCamera(x, y, newZoom, yUp, width, height);
        return closer.panned(screenX - closer.screenX(worldX(screenX)), screenY - closer.screenY(worldY(screenY)));
    }

    /** Centres a box and lets it fill this fraction of the view. A single point keeps the zoom. */
    public ViewportCamera framing(BoundingRect box, double share) {
        if (box.isEmpty()) {
            return new ViewportCamera(0, 0, 1, yUp, width, height);
        }
        double fit = share * Math.min(width / box.width(), height / box.height());
        return new ViewportCamera(
                box.centerX(), box.centerY(), Double.isFinite(fit) && fit > 0 ? fit : zoom, yUp, width, height);
    }
}
