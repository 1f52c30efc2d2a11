package dev.espalier.editor.panels.viewport.render;

import dev.espalier.ecs.internal.level.geometry.Affine2D;
import javafx.scene.image.Image;

/** An axis-aligned rectangle. One that contains a NaN intersects nothing. */
public record BoundingRect(double left, double top, double right, double bottom) {
    public static final BoundingRect EMPTY = new BoundingRect(
            Double.POSITIVE_INFINITY, Double.POSITIVE_INFINITY, Double.NEGATIVE_INFINITY, Double.NEGATIVE_INFINITY);

    public static BoundingRect between(double x1, double y1, double x2, double y2) {
        return new BoundingRect(Math.min(x1, x2), Math.min(y1, y2), Math.max(x1, x2), Math.max(y1, y2));
    }

    public static BoundingRect at(double x, double y) {
        return new BoundingRect(x, y, x, y);
    }

    public static BoundingRect sized(double left, double top, double width, double height) {
        return new BoundingRect(left, top, left + width, top + height);
    }

    /** All of an image, in its pixels. */
    public static BoundingRect of(Image image) {
        return new BoundingRect(0, 0, image.getWidth(), image.getHeight());
    }

    /** A rectangle of this size whose pivot, in fractions of the size, is the origin. */
    static BoundingRect around(double width, double height, double pivotX, double pivotY) {
        return between(-pivotX * width, -pivotY * height, (1 - pivotX) * width, (1 - pivotY) * height);
    }

    public double width() {
        return right - left;
    }

    public double height() {
        return bottom - top;
    }

    public double centerX() {
        return (left + right) / 2;
    }

    public double centerY() {
        return (top + bottom) / 2;
    }

    public boolean isEmpty() {
        return !(left <= right && top <= bottom);
    }

    public boolean contains(double x, double y) {
        return x >= left && x <= right && y >= top && y <= bottom;
    }

    public boolean contains(BoundingRect other) {
        return contains(other.left, other.top) && contains(other.right, other.bottom);
    }

    public boolean touches(BoundingRect other) {
        return other.left <= right && other.right >= left && other.top <= bottom && other.bottom >= top;
    }

    public BoundingRect grown(double margin) {
        return new BoundingRect(left - margin, top - margin, right + margin, bottom + margin);
    }

    public BoundingRect union(BoundingRect other) {
        return new BoundingRect(
                Math.min(left, other.left),
                Math.min(top, other.top),
                Math.max(right, other.right),
                Math.max(bottom, other.bottom));
    }

    public BoundingRect intersection(BoundingRect other) {
        return new BoundingRect(
                Math.max(left, other.left),
                Math.max(top, other.top),
                Math.min(right, other.right),
                Math.min(bottom, other.bottom));
    }

    /** The x and then the y coordinates of its corners after a transform. */
    public double[][] corners(Affine2D map) {
        return new double[][] {
            {map.x(left, top), map.x(right, top), map.x(right, bottom), map.x(left, bottom)},
            {map.y(left, top), map.y(right, top), map.y(right, bottom), map.y(left, bottom)}
        };
    }

    /** The smallest box that contains this one after a transform. */
    public BoundingRect through(Affine2D map) {
        double x = map.x(centerX(), centerY());
        double y = map.y(centerX(), centerY());
        double halfWidth = (Math.abs(map.xx()) * width() + Math.abs(map.xy()) * height()) / 2;
        double halfHeight = (Math.abs(map.yx()) * width() + Math.abs(map.yy()) * height()) / 2;
        return new BoundingRect(x - halfWidth, y - halfHeight, x + halfWidth, y + halfHeight);
    }
}
