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

    public boolean isYUp() {
        return toWindow.determinant() < 0;
    }
}
