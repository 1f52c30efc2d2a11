package dev.espalier.ecs.internal.inspect.picture;

import dev.espalier.ecs.internal.level.geometry.Affine2D;

/**
 * A projection and a viewport.
 *
 * @param toWindow maps the camera's units to window pixels
 * @param viewport nothing shows outside it
 */
public record DrawCamera(Affine2D toWindow, WindowBox viewport) {
    /** A camera whose units are the window's pixels. */
    public static DrawCamera ofWindow(int width, int height) {
        return new DrawCamera(Affine2D.IDENTITY, new WindowBox(0, 0, width, height));
    }

    /** The same camera in a window whose pixels are mapped so. */
    public DrawCamera mapped(Affine2D map) {
        return new DrawCamera(map.times(toWindow), viewport.mapped(map));
    }

    public boolean isYUp() {
        return toWindow.determinant() < 0;
    }
}
