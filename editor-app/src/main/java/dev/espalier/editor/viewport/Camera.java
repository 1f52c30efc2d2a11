package dev.espalier.editor.viewport;

import dev.espalier.ecs.internal.geometry.Affine;

/**
 * The part of the world that is on screen.
 *
 * @param x the world point at the middle of the view
 * @param zoom pixels to a world unit
 * @param width the size of the view, in pixels
 */
public record Camera(double x, double y, double zoom, boolean yUp, double width, double height) {
    /** The part of the plane that can be viewed. Anything outside it, or without a valid position, is left out. */
    static final Box REACH = Box.at(0, 0).grown(1e12);

    static final Camera START = new Camera(0, 0, 1, false, 0, 0);

    private static final double LEAST_ZOOM = 1e-10;
    private static final double MOST_ZOOM = 4096;

    public Camera {
        x = Math.max(REACH.left(), Math.min(REACH.right(), x));
        y = Math.max(REACH.top(), Math.min(REACH.bottom(), y));
        zoom = Math.max(LEAST_ZOOM, Math.min(MOST_ZOOM, zoom));
    }

    private double zoomY() {
        return yUp ? -zoom : zoom;
    }

    public Affine toScreen() {
        return new Affine(zoom, 0, 0, zoomY(), screenX(0), screenY(0));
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

    public Box screen() {
        return new Box(0, 0, width, height);
    }

    Box inWorld(Box onScreen) {
        return Box.between(
                worldX(onScreen.left()), worldY(onScreen.top()), worldX(onScreen.right()), worldY(onScreen.bottom()));
    }

    /** The part of the world in view, and this many pixels around it. */
    public Box visible(double margin) {
        return inWorld(screen().grown(margin));
    }

    Camera resized(double newWidth, double newHeight) {
        return new Camera(x, y, zoom, yUp, newWidth, newHeight);
    }

    Camera withYUp(boolean up) {
        return new Camera(x, y, zoom, up, width, height);
    }

    /** Pans the view by some pixels. */
    Camera panned(double dx, double dy) {
        return new Camera(x - dx / zoom, y - dy / zoomY(), zoom, yUp, width, height);
    }

    /** Zooms so that what is under a point of the screen stays there. */
    Camera zoomed(double newZoom, double screenX, double screenY) {
        Camera closer = new Camera(x, y, newZoom, yUp, width, height);
        return closer.panned(screenX - closer.screenX(worldX(screenX)), screenY - closer.screenY(worldY(screenY)));
    }

    /** Centres a box and lets it fill this fraction of the view. A single point keeps the zoom. */
    Camera framing(Box box, double share) {
        if (box.isEmpty()) {
            return new Camera(0, 0, 1, yUp, width, height);
        }
        double fit = share * Math.min(width / box.width(), height / box.height());
        return new Camera(
                box.centerX(), box.centerY(), Double.isFinite(fit) && fit > 0 ? fit : zoom, yUp, width, height);
    }
}
