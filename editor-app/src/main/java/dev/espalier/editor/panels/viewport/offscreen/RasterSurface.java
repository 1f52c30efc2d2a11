package dev.espalier.editor.panels.viewport.offscreen;

import dev.espalier.ecs.internal.level.geometry.Affine2D;
import dev.espalier.ecs.internal.level.geometry.ArgbColors;
import dev.espalier.ecs.level.TextBlock;
import dev.espalier.editor.panels.viewport.render.BoundingRect;
import dev.espalier.editor.panels.viewport.render.DrawingSurface;
import dev.espalier.editor.panels.viewport.render.PixelRaster;
import dev.espalier.editor.panels.viewport.render.TextLine;
import java.awt.BasicStroke;
import java.awt.Color;
import java.awt.Font;
import java.awt.FontMetrics;
import java.awt.Graphics2D;
import java.awt.RenderingHints;
import java.awt.Shape;
import java.awt.geom.AffineTransform;
import java.awt.geom.Ellipse2D;
import java.awt.geom.Path2D;
import java.awt.geom.Rectangle2D;
import java.awt.image.BufferedImage;
import java.awt.image.DataBufferInt;
import java.awt.image.DirectColorModel;
import java.awt.image.Raster;
import org.jspecify.annotations.Nullable;

/** Draws on a raster's pixels with Java 2D, since a JavaFX canvas needs a display. */
final class RasterSurface implements DrawingSurface {
    private final Graphics2D g;
    private Color fill = Color.BLACK;
    private Color stroke = Color.BLACK;
    private boolean outlined;

    RasterSurface(PixelRaster raster) {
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

    @Override
    public void setTransform(Affine2D map) {
        g.setTransform(new AffineTransform(map.xx(), map.yx(), map.xy(), map.yy(), map.tx(), map.ty()));
    }

    @Override
    public void setColors(String fill, String stroke, double opacity) {
        this.fill = color(fill, opacity);
        this.stroke = color(stroke, opacity);
    }

    private static Color color(@Nullable String text, double opacity) {
        return new Color(text == null || text.isEmpty() ? 0 : ArgbColors.faded(ArgbColors.parse(text), opacity), true);
    }

    @Override
    public void setLine(double width, boolean roundCorners) {
        outlined = width > 0;
        g.setStroke(new BasicStroke(
                (float) width, BasicStroke.CAP_SQUARE, roundCorners ? BasicStroke.JOIN_ROUND : BasicStroke.JOIN_MITER));
    }

    @Override
    public void drawRectangle(BoundingRect box) {
        draw(new Rectangle2D.Double(box.left(), box.top(), box.width(), box.height()), true);
    }

    @Override
    public void drawEllipse(BoundingRect box) {
        draw(new Ellipse2D.Double(box.left(), box.top(), box.width(), box.height()), true);
    }

    @Override
    public void drawPolygon(double[][] corners, boolean closed) {
        Path2D path = new Path2D.Double();
        path.moveTo(corners[0][0], corners[1][0]);
        for (int i = 1; i < corners[0].length; i++) {
            path.lineTo(corners[0][i], corners[1][i]);
        }
        if (closed) {
            path.closePath();
        }
        draw(path, closed);
    }

    private void draw(Shape shape, boolean filled) {
        if (filled && fill.getAlpha() > 0) {
            g.setColor(fill);
            g.fill(shape);
        }
        if (outlined) {
            g.setColor(stroke);
            g.draw(shape);
        }
    }

    @Override
    public TextLayout layOut(TextBlock block, double room) {
        int style = (block.bold ? Font.BOLD : 0) | (block.italic ? Font.ITALIC : 0);
        g.setFont(new Font(TextLine.familyOf(block), style, (int) TextLine.FONT_SIZE));
        setTransform(Affine2D.IDENTITY);
        FontMetrics metrics = g.getFontMetrics();
        return new TextLayout(metrics.getAscent(), metrics.getHeight(), TextLine.of(block, room, metrics::stringWidth));
    }

    @Override
    public void drawText(String line, double x, double y) {
        g.setColor(fill);
        g.drawString(line, (float) x, (float) y);
    }
}
