package dev.espalier.editor.panels.tiles;

import dev.espalier.ecs.level.Shape;
import dev.espalier.editor.panels.viewport.render.BoundingRect;
import dev.espalier.editor.ui.theme.FxColors;
import java.util.Arrays;
import javafx.scene.canvas.GraphicsContext;
import javafx.scene.paint.Color;
import javafx.scene.shape.StrokeLineJoin;

/** Draws a tile's collision shape, in the viewport and in the tileset editor alike. */
public final class ColliderPainter {
    public static final Color COLOR = Color.web("#3ddcff");

    private static final Color SHADOW = Color.rgb(0, 0, 0, 0.35);
    private static final double POINT_RADIUS = 3;

    private ColliderPainter() {}

    /** Takes the corners in pixels of the canvas, and moves them to the middle of their pixels. */
    public static void paint(GraphicsContext g, Shape.Kind kind, double[] xs, double[] ys, Color color) {
        Arrays.setAll(xs, i -> Math.rint(xs[i]) + 0.5);
        Arrays.setAll(ys, i -> Math.rint(ys[i]) + 0.5);
        g.setLineJoin(isUprightBox(kind, xs, ys) ? StrokeLineJoin.MITER : StrokeLineJoin.BEVEL);
        g.setFill(FxColors.faded(color, 0.14));
        if (isUprightBox(kind, xs, ys)) {
            BoundingRect box = BoundingRect.between(xs[0], ys[0], xs[2], ys[2]);
            g.fillRect(box.left(), box.top(), box.width(), box.height());
        } else if (kind != Shape.Kind.POLYLINE) {
            g.fillPolygon(xs, ys, xs.length);
        }
        // The dark edge sets the line off from light art.
        double width = kind == Shape.Kind.POLYLINE ? 2 : 1;
        stroke(g, kind, xs, ys, SHADOW, width + 2);
        stroke(g, kind, xs, ys, color, width);
    }

    private static void stroke(
            GraphicsContext g, Shape.Kind kind, double[] xs, double[] ys, Color color, double width) {
        g.setStroke(color);
        g.setLineWidth(width);
        if (kind == Shape.Kind.POINT) {
            g.strokeOval(xs[0] - POINT_RADIUS, ys[0] - POINT_RADIUS, 2 * POINT_RADIUS, 2 * POINT_RADIUS);
        } else if (kind == Shape.Kind.POLYLINE) {
            g.strokePolyline(xs, ys, xs.length);
        } else if (isUprightBox(kind, xs, ys)) {
            // A canvas draws a rectangle many times faster than a polygon.
            BoundingRect box = BoundingRect.between(xs[0], ys[0], xs[2], ys[2]);
            g.strokeRect(box.left(), box.top(), box.width(), box.height());
        } else {
            g.strokePolygon(xs, ys, xs.length);
        }
    }

    private static boolean isUprightBox(Shape.Kind kind, double[] xs, double[] ys) {
        return kind == Shape.Kind.RECTANGLE && (xs[0] == xs[1] || ys[0] == ys[1]) && (xs[1] == xs[2] || ys[1] == ys[2]);
    }
}
