package dev.espalier.ecs.internal.inspect.picture;

import dev.espalier.ecs.internal.level.geometry.Affine2D;

/** A rectangle in window pixels, from the top left. */
public record WindowBox(double x, double y, double width, double height) {
    public boolean contains(double pointX, double pointY) {
        return pointX >= x && pointY >= y && pointX < x + width && pointY < y + height;
    }

    public WindowBox intersection(WindowBox other) {
        double left = Math.max(x, other.x);
        double top = Math.max(y, other.y);
        return new WindowBox(
                left,
                top,
                Math.max(0, Math.min(x + width, other.x + other.width) - left),
                Math.max(0, Math.min(y + height, other.y + other.height) - top));
    }

    /** The smallest box around this one's image. */
    public WindowBox mapped(Affine2D map) {
        return new WindowBox(
                map.x(x, y) + Math.min(0, map.xx() * width) + Math.min(0, map.xy() * height),
                map.y(x, y) + Math.min(0, map.yx() * width) + Math.min(0, map.yy() * height),
                Math.abs(map.xx() * width) + Math.abs(map.xy() * height),
                Math.abs(map.yx() * width) + Math.abs(map.yy() * height));
    }
}
