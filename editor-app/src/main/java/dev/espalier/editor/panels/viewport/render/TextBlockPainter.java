package dev.espalier.editor.panels.viewport.render;

import dev.espalier.ecs.internal.level.geometry.Affine2D;
import dev.espalier.ecs.level.TextBlock;
import dev.espalier.editor.ui.theme.FxColors;
import java.util.List;
import java.util.Map;
import java.util.WeakHashMap;
import javafx.geometry.VPos;
import javafx.scene.canvas.GraphicsContext;
import javafx.scene.text.Font;
import javafx.scene.text.FontPosture;
import javafx.scene.text.FontWeight;
import javafx.scene.text.Text;
import javafx.scene.text.TextAlignment;

/** Draws a {@link TextBlock} in its box. Callers restore the canvas. */
final class TextBlockPainter {
    private static final double MAX_FONT_PIXELS = 4_000;

    private record Layout(double room, Font font, double baseline, double lineHeight, List<TextLine> lines) {}

    private static final Map<TextBlock, Layout> LAYOUTS = new WeakHashMap<>();

    private TextBlockPainter() {}

    static void paint(GraphicsContext g, TextBlock block, BoundingRect box, Affine2D toCanvas) {
        double scale = block.size / TextLine.FONT_SIZE;
        double pixels = block.size * toCanvas.stretch();
        if (!(pixels >= 1 && pixels <= MAX_FONT_PIXELS)) {
            return;
        }
        double room = box.width() / scale;
        Layout layout =
                LAYOUTS.compute(block, (key, old) -> old != null && old.room == room ? old : layOut(block, room));
        // Words stay readable where the y axis points up.
        boolean flipped = toCanvas.determinant() < 0;
        ShapePainter.transform(
                g,
                toCanvas.times(Affine2D.of(
                        box.left(), flipped ? box.bottom() : box.top(), 0, scale, flipped ? -scale : scale)));
        g.setFont(layout.font);
        g.setTextAlign(TextAlignment.LEFT);
        g.setTextBaseline(VPos.BASELINE);
        g.setFill(FxColors.parse(block.color));
        double y = TextLine.share(block.alignY) * (box.height() / scale - layout.lines.size() * layout.lineHeight)
                + layout.baseline;
        for (TextLine line : layout.lines) {
            double x = TextLine.share(block.alignX) * (room - line.width());
            g.fillText(line.text(), x, y);
            if (block.underline) {
                g.fillRect(x, y + TextLine.FONT_SIZE / 12, line.width(), TextLine.FONT_SIZE / 16);
            }
            if (block.strikeout) {
                g.fillRect(x, y - TextLine.FONT_SIZE / 3.2, line.width(), TextLine.FONT_SIZE / 16);
            }
            y += layout.lineHeight;
        }
    }

    private static Layout layOut(TextBlock block, double room) {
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
        return new Layout(room, ruler.getFont(), baseline, lineHeight, lines);
    }
}
