package dev.espalier.editor.panels.viewport.offscreen;

import dev.espalier.ecs.internal.level.geometry.Affine2D;
import dev.espalier.ecs.internal.level.geometry.ArgbColors;
import dev.espalier.ecs.level.Shape;
import dev.espalier.ecs.level.TextBlock;
import dev.espalier.editor.panels.viewport.render.BoundingRect;
import dev.espalier.editor.panels.viewport.render.PixelRaster;
import dev.espalier.editor.panels.viewport.render.TextLine;
import dev.espalier.editor.panels.viewport.render.ViewportFigure;
import java.awt.BasicStroke;
import java.awt.Color;
import java.awt.Font;
import java.awt.FontMetrics;
import java.awt.Graphics2D;
import java.awt.RenderingHints;
import java.awt.font.TextAttribute;
import java.awt.geom.AffineTransform;
import java.awt.geom.Ellipse2D;
import java.awt.geom.Path2D;
import java.awt.image.BufferedImage;
import java.awt.image.DataBufferInt;
import java.awt.image.DirectColorModel;
import java.awt.image.Raster;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Draws shapes and text on a raster with Java 2D, as the viewport does on its canvas. */
final class RasterShapePainter {
    static final double PIN_RADIUS = 5;

    private static final double MAX_FONT_PIXELS = 4_000;

    private final Graphics2D g;

    RasterShapePainter(PixelRaster raster) {
        DirectColorModel model =
                (DirectColorModel) new BufferedImage(1, 1, BufferedImage.TYPE_INT_ARGB_PRE).getColorModel();
        DataBufferInt pixels = new DataBufferInt(raster.pixels(), raster.pixels().length);
        g = new BufferedImage(
                        model,
                        Raster.createPackedRaster(
                                pixels, raster.width(), raster.height(), raster.width(), model.getMasks(), null),
                        true,
                        null)
                .createGraphics();
        g.setRenderingHint(RenderingHints.KEY_ANTIALIASING, RenderingHints.VALUE_ANTIALIAS_ON);
        g.setRenderingHint(RenderingHints.KEY_STROKE_CONTROL, RenderingHints.VALUE_STROKE_PURE);
        g.setRenderingHint(RenderingHints.KEY_FRACTIONALMETRICS, RenderingHints.VALUE_FRACTIONALMETRICS_ON);
    }

    /** The figure's world is the raster. */
    void paint(ViewportFigure.OfShape figure) {
        Shape shape = figure.shape();
        Path2D path = new Path2D.Double();
        float line = shape.strokeWidth > 0 && Float.isFinite(shape.strokeWidth)
                ? (float) Math.max(shape.strokeWidth, 1 / figure.world().stretch())
                : 0;
        if (figure.isPoint()) {
            BoundingRect pin = figure.bounds().grown(PIN_RADIUS);
            path.append(new Ellipse2D.Double(pin.left(), pin.top(), pin.width(), pin.height()), false);
            transform(Affine2D.IDENTITY);
            line = 2;
        } else {
            double[][] corners = figure.outline(Affine2D.IDENTITY);
            path.moveTo(corners[0][0], corners[1][0]);
            for (int i = 1; i < corners[0].length; i++) {
                path.lineTo(corners[0][i], corners[1][i]);
            }
            transform(figure.world());
        }
        if (figure.isPoint() || shape.kind != Shape.Kind.POLYLINE) {
            path.closePath();
            g.setColor(color(shape.fill, shape.opacity));
            g.fill(path);
        }
        if (line > 0) {
            g.setStroke(new BasicStroke(
                    line,
                    BasicStroke.CAP_SQUARE,
                    shape.kind == Shape.Kind.RECTANGLE ? BasicStroke.JOIN_MITER : BasicStroke.JOIN_ROUND));
            g.setColor(color(shape.stroke, shape.opacity));
            g.draw(path);
        }
    }

    void paint(TextBlock block, ViewportFigure.OfShape figure) {
        double pixels = block.size * figure.world().stretch();
        if (!(pixels >= 1 && pixels <= MAX_FONT_PIXELS) || block.text == null || block.font == null) {
            return;
        }
        BoundingRect box = figure.local();
        double scale = block.size / TextLine.FONT_SIZE;
        boolean flipped = figure.world().determinant() < 0;
        transform(figure.world()
                .times(Affine2D.of(
                        box.left(), flipped ? box.bottom() : box.top(), 0, scale, flipped ? -scale : scale)));
        g.setColor(color(block.color, figure.shape().opacity));
        g.setFont(new Font(
                        TextLine.familyOf(block), (block.bold ? Font.BOLD : 0) | (block.italic ? Font.ITALIC : 0), (int)
                                TextLine.FONT_SIZE)
                .deriveFont(Map.of(
                        TextAttribute.UNDERLINE,
                        block.underline ? TextAttribute.UNDERLINE_ON : -1,
                        TextAttribute.STRIKETHROUGH,
                        block.strikeout)));
        FontMetrics metrics = g.getFontMetrics();
        double room = box.width() / scale;
        List<TextLine> lines = TextLine.of(block, room, metrics::stringWidth);
        double y = TextLine.share(block.alignY) * (box.height() / scale - lines.size() * metrics.getHeight())
                + metrics.getAscent();
        for (TextLine line : lines) {
            g.drawString(line.text(), (float) (TextLine.share(block.alignX) * (room - line.width())), (float) y);
            y += metrics.getHeight();
        }
    }

    private void transform(Affine2D map) {
        g.setTransform(new AffineTransform(map.xx(), map.yx(), map.xy(), map.yy(), map.tx(), map.ty()));
    }

    private static Color color(@Nullable String text, double opacity) {
        return new Color(text == null || text.isEmpty() ? 0 : ArgbColors.faded(ArgbColors.parse(text), opacity), true);
    }
}
