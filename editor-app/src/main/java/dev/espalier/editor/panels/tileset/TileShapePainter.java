package dev.espalier.editor.panels.tileset;

import dev.espalier.ecs.internal.level.geometry.Affine2D;
import dev.espalier.ecs.internal.level.tiles.TileShapeOutlines;
import dev.espalier.ecs.level.Shape;
import dev.espalier.ecs.level.TileShape;
import dev.espalier.editor.panels.tiles.ColliderPainter;
import dev.espalier.editor.panels.viewport.render.BoundingRect;
import dev.espalier.editor.panels.viewport.render.ViewportCamera;
import java.util.List;
import javafx.scene.canvas.GraphicsContext;
import javafx.scene.paint.Color;

/** Draws collision shapes on the sheet. */
final class TileShapePainter {
    static final double HANDLE_PIXELS = 7;

    private TileShapePainter() {}

    static void paint(SheetPainter painter, BoundingRect tile, TileShape shape, Color color) {
        paint(painter.g(), toScreen(painter.camera(), tile), shape, color);
    }

    static Affine2D toScreen(ViewportCamera camera, BoundingRect tile) {
        return camera.toScreen().times(Affine2D.IDENTITY.shifted(tile.left(), tile.top()));
    }

    static void paint(GraphicsContext g, Affine2D toScreen, TileShape shape, Color color) {
        List<Shape.Vertex> corners = TileShapeOutlines.of(shape);
        ColliderPainter.paint(
                g,
                shape.kind(),
                corners.stream().mapToDouble(it -> toScreen.x(it.x(), it.y())).toArray(),
                corners.stream().mapToDouble(it -> toScreen.y(it.x(), it.y())).toArray(),
                color);
    }

    /** The points by which a shape is changed, in its own space. */
    static List<Shape.Vertex> handles(TileShape shape) {
        return switch (shape.kind()) {
            case POLYGON, POLYLINE -> shape.points();
            case POINT -> List.of();
            case RECTANGLE, ELLIPSE ->
                TileShapeOutlines.of(TileShape.box(Shape.Kind.RECTANGLE, 0, 0, shape.width(), shape.height()));
        };
    }

    static void paintHandles(SheetPainter painter, BoundingRect tile, TileShape shape) {
        Affine2D place = toScreen(painter.camera(), tile).times(TileShapeOutlines.placeOf(shape));
        GraphicsContext g = painter.g();
        for (Shape.Vertex handle : handles(shape)) {
            double x = Math.rint(place.x(handle.x(), handle.y()) - HANDLE_PIXELS / 2);
            double y = Math.rint(place.y(handle.x(), handle.y()) - HANDLE_PIXELS / 2);
            g.setFill(Color.BLACK);
            g.fillRect(x, y, HANDLE_PIXELS, HANDLE_PIXELS);
            g.setFill(Color.WHITE);
            g.fillRect(x + 1, y + 1, HANDLE_PIXELS - 2, HANDLE_PIXELS - 2);
        }
    }
}
