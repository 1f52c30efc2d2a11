package dev.espalier.editor.panels.viewport.render;

import dev.espalier.ecs.internal.level.geometry.Affine2D;
import dev.espalier.ecs.level.TextBlock;
import dev.espalier.editor.ui.theme.FxColors;
import java.util.List;
import java.util.Map;
import java.util.WeakHashMap;
import javafx.geometry.VPos;
import javafx.scene.canvas.GraphicsContext;
import javafx.scene.shape.StrokeLineJoin;
import javafx.scene.text.Font;
import javafx.scene.text.FontPosture;
import javafx.scene.text.FontWeight;
import javafx.scene.text.Text;
import javafx.scene.text.TextAlignment;

/** Draws on a JavaFX canvas. Callers restore the canvas. */
final class CanvasSurface implements DrawingSurface {
    private record LaidOut(double room, Font font, TextLayout layout) {}

    private static final Map<TextBlock, LaidOut> LAYOUTS = new WeakHashMap<>();

    private final GraphicsContext g;
    private boolean outlined;

    CanvasSurface(GraphicsContext g) {
        this.g = g;
    }

    @Override
    public void setTransform(Affine2D map) {
        ShapePainter.transform(g, map);
    }

    @Override
    public void setColors(String fill, String stroke, double opacity) {
        g.setGlobalAlpha(opacity);
        g.setFill(FxColors.parse(fill));
        g.setStroke(FxColors.parse(stroke));
    }

    @Override
    public void setLine(double width, boolean roundCorners) {
        outlined = width > 0;
        g.setLineWidth(width);
        g.setLineJoin(roundCorners ? StrokeLineJoin.ROUND : StrokeLineJoin.MITER);
    }

    @Override
    public void drawRectangle(BoundingRect box) {
        g.fillRect(box.left(), box.top(), box.width(), box.height());
        if (outlined) {
            g.strokeRect(box.left(), box.top(), box.width(), box.height());
        }
    }

    @Override
    public void drawEllipse(BoundingRect box) {
        g.fillOval(box.left(), box.top(), box.width(), box.height());
        if (outlined) {
            g.strokeOval(box.left(), box.top(), box.width(), box.height());
        }
    }

    @Override
    public void drawPolygon(double[][] corners, boolean closed) {
        if (closed) {
            ShapePainter.fill(g, corners);
        }
        if (outlined) {
            ShapePainter.stroke(g, corners, closed);
        }
    }

    @Override
    public TextLayout layOut(TextBlock block, double room) {
        LaidOut known =
                LAYOUTS.compute(block, (key, old) -> old != null && old.room == room ? old : measure(block, room));
        g.setFont(known.font);
        g.setTextAlign(TextAlignment.LEFT);
        g.setTextBaseline(VPos.BASELINE);
        return known.layout;
    }

    private static LaidOut measure(TextBlock block, double room) {
        Text ruler = new Text("X");
        ruler.setFont(Font.font(
                TextLine.familyOf(block),
                block.bold ? FontWeight.BOLD : FontWeight.NORMAL,
                block.italic ? FontPosture.ITALIC : FontPosture.REGULAR,
                TextLine.FONT_SIZE));
        double lineHeight = ruler.getLayoutBounds().getHeight();
        double baseline = ruler.getBaselineOffset();
        List<TextLine> lines = TextLine.of(block, room, text -> {
            ruler.setText(text);
            return ruler.getLayoutBounds().getWidth();
        });
        return new LaidOut(room, ruler.getFont(), new TextLayout(baseline, lineHeight, lines));
    }

    @Override
    public void drawText(String line, double x, double y) {
        g.fillText(line, x, y);
    }
}
