package dev.espalier.editor.panels.viewport.render;

import dev.espalier.ecs.internal.level.geometry.Affine2D;
import dev.espalier.ecs.level.Shape;
import dev.espalier.ecs.level.TextBlock;

/** The drawing calls for a shape and for its text, which the viewport and {@code espalier render} share. */
public final class ShapeDrawing {
    public static final double PIN_RADIUS = 5;
    private static final double MAX_FONT_PIXELS = 4_000;

    private ShapeDrawing() {}

    /** {@code toPixels} maps the shape's own space. An outline is at least {@code thinnest} pixels wide. */
    public static void shape(
            DrawingSurface surface, ViewportFigure.OfShape figure, Affine2D toPixels, double thinnest) {
        Shape shape = figure.shape();
        surface.setColors(shape.fill, shape.stroke, Math.min(1, shape.opacity));
        if (figure.isPoint()) {
            surface.setTransform(Affine2D.IDENTITY);
            surface.setLine(2, true);
            surface.drawEllipse(figure.local().through(toPixels).grown(PIN_RADIUS));
            return;
        }
        boolean outlined = shape.strokeWidth > 0 && Float.isFinite(shape.strokeWidth);
        surface.setTransform(toPixels);
        surface.setLine(
                outlined ? Math.max(shape.strokeWidth, thinnest / toPixels.stretch()) : 0,
                shape.kind != Shape.Kind.RECTANGLE);
        outline(surface, figure);
    }

    /** Draws a shape that is no point, with the transform, the colours and the line that the surface has. */
    public static void outline(DrawingSurface surface, ViewportFigure.OfShape figure) {
        switch (figure.shape().kind) {
            case RECTANGLE -> surface.drawRectangle(figure.local());
            case ELLIPSE -> surface.drawEllipse(figure.local());
            default -> surface.drawPolygon(figure.outline(Affine2D.IDENTITY), figure.isClosed());
        }
    }

    /** Draws words in a shape's box. */
    public static void text(DrawingSurface surface, TextBlock block, ViewportFigure.OfShape figure, Affine2D toPixels) {
        double pixels = block.size * toPixels.stretch();
        if (!(pixels >= 1 && pixels <= MAX_FONT_PIXELS) || block.text == null || block.font == null) {
            return;
        }
        BoundingRect box = figure.local();
        double scale = block.size / TextLine.FONT_SIZE;
        double room = box.width() / scale;
        DrawingSurface.TextLayout layout = surface.layOut(block, room);
        // Words stay readable where the y axis points up.
        boolean flipped = toPixels.determinant() < 0;
        surface.setTransform(toPixels.times(
                Affine2D.of(box.left(), flipped ? box.bottom() : box.top(), 0, scale, flipped ? -scale : scale)));
        surface.setColors(block.color, block.color, Math.min(1, figure.shape().opacity));
        surface.setLine(0, false);
        double y = TextLine.share(block.alignY)
                        * (box.height() / scale - layout.lines().size() * layout.lineHeight())
                + layout.baseline();
        for (TextLine line : layout.lines()) {
            double x = TextLine.share(block.alignX) * (room - line.width());
            surface.drawText(line.text(), x, y);
            if (block.underline) {
                surface.drawRectangle(rule(line, x, y + TextLine.FONT_SIZE / 12));
            }
            if (block.strikeout) {
                surface.drawRectangle(rule(line, x, y - TextLine.FONT_SIZE / 3.2));
            }
            y += layout.lineHeight();
        }
    }

    private static BoundingRect rule(TextLine line, double x, double y) {
        return BoundingRect.sized(x, y, line.width(), TextLine.FONT_SIZE / 16);
    }
}
