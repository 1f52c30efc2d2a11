package dev.espalier.editor.panels.viewport.render;

import dev.espalier.ecs.draw.Piece;
import dev.espalier.ecs.internal.level.geometry.Affine2D;
import javafx.scene.canvas.GraphicsContext;
import javafx.scene.image.Image;
import org.jspecify.annotations.Nullable;

/** Draws pictures and outlines for the viewport, its tools and the thumbnails. Callers restore the canvas. */
public final class ShapePainter {

    private ShapePainter() {}

    /** Where the unit square of a piece's picture goes, the right way up or upside down. */
    public static Affine2D unit(Piece piece, boolean flipped) {
        double top = flipped ? 1 : 0;
        double x = piece.x(0, top);
        double y = piece.y(0, top);
        return new Affine2D(
                piece.x(1, top) - x, piece.y(1, top) - y, piece.x(0, 1 - top) - x, piece.y(0, 1 - top) - y, x, y);
    }

    /** Draws a whole picture where a map puts the unit square. */
    public static void picture(GraphicsContext g, Image picture, Affine2D unit) {
        transform(g, unit.times(new Affine2D(1 / picture.getWidth(), 0, 0, 1 / picture.getHeight(), 0, 0)));
        g.drawImage(picture, 0, 0);
    }

    /** Draws a picture as large as fits in a box of a canvas, and in its middle. */
    public static void fit(GraphicsContext g, @Nullable Image picture, BoundingRect box) {
        if (picture != null) {
            double scale = Math.min(box.width() / picture.getWidth(), box.height() / picture.getHeight());
            double width = Math.rint(picture.getWidth() * scale);
            double height = Math.rint(picture.getHeight() * scale);
            g.setImageSmoothing(scale < 1);
            g.drawImage(
                    picture,
                    Math.rint(box.centerX() - width / 2),
                    Math.rint(box.centerY() - height / 2),
                    width,
                    height);
        }
    }

    /** Where a box of the world is in the view. */
    public static BoundingRect onWholePixels(ViewportCamera camera, BoundingRect box) {
        return new BoundingRect(
                Math.rint(camera.screenX(box.left())),
                Math.rint(camera.screenY(box.top())),
                Math.rint(camera.screenX(box.right())),
                Math.rint(camera.screenY(box.bottom())));
    }

    /** Draws a picture that fills a box, but only the pixels in view, since a canvas scales the whole of what it is given. */
    public static void visiblePart(GraphicsContext g, ViewportCamera camera, Image picture, BoundingRect box) {
        BoundingRect seen = camera.visible(0).intersection(box);
        if (!seen.isEmpty()) {
            BoundingRect part = new BoundingRect(
                    Math.floor(seen.left()), Math.floor(seen.top()), Math.ceil(seen.right()), Math.ceil(seen.bottom()));
            BoundingRect at = onWholePixels(camera, part);
            g.setImageSmoothing(camera.zoom() < 1);
            g.drawImage(
                    picture,
                    part.left() - box.left(),
                    part.top() - box.top(),
                    part.width(),
                    part.height(),
                    at.left(),
                    at.top(),
                    at.width(),
                    at.height());
        }
    }

    static void transform(GraphicsContext g, Affine2D map) {
        g.setTransform(map.xx(), map.yx(), map.xy(), map.yy(), map.tx(), map.ty());
    }

    /** As {@link ShapeDrawing#shape}, on a canvas. */
    public static void shape(GraphicsContext g, ViewportFigure.OfShape figure, Affine2D toCanvas, double thinnest) {
        ShapeDrawing.shape(new CanvasSurface(g), figure, toCanvas, thinnest);
    }

    public static void fill(GraphicsContext g, double[][] corners) {
        g.fillPolygon(corners[0], corners[1], corners[0].length);
    }

    public static void stroke(GraphicsContext g, double[][] corners, boolean closed) {
        if (closed) {
            g.strokePolygon(corners[0], corners[1], corners[0].length);
        } else {
            g.strokePolyline(corners[0], corners[1], corners[0].length);
        }
    }
}
