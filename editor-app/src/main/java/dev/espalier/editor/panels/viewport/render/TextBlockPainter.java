package dev.espalier.editor.panels.viewport.render;

import dev.espalier.ecs.internal.level.geometry.Affine2D;
import dev.espalier.ecs.level.TextBlock;
import dev.espalier.editor.ui.theme.FxColors;
import java.util.ArrayList;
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
    /** Fonts are measured at this size and scaled, since a world's unit may be far from a pixel. */
    private static final double FONT_SIZE = 48;

    private static final double MAX_FONT_PIXELS = 4_000;
    private static final int MAX_CHARACTERS = 20_000;
    private static final Map<String, String> GENERIC_FAMILIES =
            Map.of("sans-serif", "SansSerif", "serif", "Serif", "monospace", "Monospaced");

    private record Line(String text, double width) {}

    private record Layout(double room, Font font, double baseline, double lineHeight, List<Line> lines) {}

    private static final Map<TextBlock, Layout> LAYOUTS = new WeakHashMap<>();

    private TextBlockPainter() {}

    static void paint(GraphicsContext g, TextBlock block, BoundingRect box, Affine2D toCanvas) {
        double scale = block.size / FONT_SIZE;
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
        double y = share(block.alignY) * (box.height() / scale - layout.lines.size() * layout.lineHeight)
                + layout.baseline;
        for (Line line : layout.lines) {
            double x = share(block.alignX) * (room - line.width);
            g.fillText(line.text, x, y);
            if (block.underline) {
                g.fillRect(x, y + FONT_SIZE / 12, line.width, FONT_SIZE / 16);
            }
            if (block.strikeout) {
                g.fillRect(x, y - FONT_SIZE / 3.2, line.width, FONT_SIZE / 16);
            }
            y += layout.lineHeight;
        }
    }

    @SuppressWarnings("EnumOrdinal") // The alignments are declared from start to end.
    private static double share(TextBlock.Alignment alignment) {
        return alignment.ordinal() / 2.0;
    }

    private static Layout layOut(TextBlock block, double room) {
        Text ruler = new Text("X");
        ruler.setFont(Font.font(
                GENERIC_FAMILIES.getOrDefault(block.font, block.font),
                block.bold ? FontWeight.BOLD : FontWeight.NORMAL,
                block.italic ? FontPosture.ITALIC : FontPosture.REGULAR,
                FONT_SIZE));
        double lineHeight = ruler.getLayoutBounds().getHeight();
        double baseline = ruler.getBaselineOffset();
        List<Line> lines = new ArrayList<>();
        block.text
                .substring(0, Math.min(MAX_CHARACTERS, block.text.length()))
                .lines()
                .forEach(paragraph -> {
                    String line = "";
                    for (String word : block.wrap ? paragraph.split("(?<= )", -1) : new String[] {paragraph}) {
                        if (!line.isEmpty() && measure(ruler, line + word).width > room) {
                            lines.add(measure(ruler, line));
                            line = "";
                        }
                        line += word;
                    }
                    lines.add(measure(ruler, line));
                });
        return new Layout(room, ruler.getFont(), baseline, lineHeight, lines);
    }

    private static Line measure(Text ruler, String text) {
        ruler.setText(text.stripTrailing());
        return new Line(ruler.getText(), ruler.getLayoutBounds().getWidth());
    }
}
