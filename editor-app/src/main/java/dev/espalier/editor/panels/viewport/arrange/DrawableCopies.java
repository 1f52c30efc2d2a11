package dev.espalier.editor.panels.viewport.arrange;

import dev.espalier.ecs.level.Shape;
import dev.espalier.ecs.level.Sprite;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Makes changed copies of a frame's sprites and shapes. The originals are never changed. */
public final class DrawableCopies {
    private DrawableCopies() {}

    public static boolean isBox(@Nullable Shape shape) {
        return shape != null && (shape.kind == Shape.Kind.RECTANGLE || shape.kind == Shape.Kind.ELLIPSE);
    }

    public static boolean hasPoints(@Nullable Shape shape) {
        return shape != null && (shape.kind == Shape.Kind.POLYGON || shape.kind == Shape.Kind.POLYLINE);
    }

    /** Resizes a sprite that the mapping made, which has only an image, a size and a pivot. */
    public static Sprite resized(Sprite mapped, double width, double height) {
        Sprite copy = new Sprite(mapped.image);
        copy.pivotX = mapped.pivotX;
        copy.pivotY = mapped.pivotY;
        copy.width = (float) width;
        copy.height = (float) height;
        copy.order = mapped.order;
        return copy;
    }

    public static Shape reshaped(Shape shape, double width, double height, List<Shape.Vertex> points) {
        Shape copy = new Shape();
        copy.kind = shape.kind;
        copy.width = (float) width;
        copy.height = (float) height;
        copy.pivotX = shape.pivotX;
        copy.pivotY = shape.pivotY;
        copy.points = points;
        copy.fill = shape.fill;
        copy.stroke = shape.stroke;
        copy.strokeWidth = shape.strokeWidth;
        copy.opacity = shape.opacity;
        copy.order = shape.order;
        copy.visible = shape.visible;
        return copy;
    }
}
