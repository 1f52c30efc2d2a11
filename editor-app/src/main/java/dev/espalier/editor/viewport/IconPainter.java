package dev.espalier.editor.viewport;

import dev.espalier.ecs.internal.viewport.LevelNode;
import dev.espalier.editor.mapping.Mappings;
import dev.espalier.editor.viewport.Palette.Ink;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import javafx.geometry.VPos;
import javafx.scene.canvas.GraphicsContext;
import javafx.scene.text.TextAlignment;
import org.kordamp.ikonli.feather.Feather;
import org.kordamp.ikonli.javafx.FontIcon;

/** Draws a type's icon at each of its entities that has no picture, in one size at any zoom. */
final class IconPainter {
    static final double RADIUS = 11;
    private static final int MOST_ICONS = 1_500;

    private final Map<String, FontIcon> glyphs = new HashMap<>();
    private final GraphicsContext g;
    private final Palette palette;

    IconPainter(GraphicsContext g, Palette palette) {
        this.g = g;
        this.palette = palette;
    }

    void paint(Camera camera, Drawing drawing) {
        List<LevelNode> nodes = drawing.frame().mapping().types().isEmpty()
                ? List.of()
                : drawing.frame().nodes();
        Box view = camera.visible(RADIUS);
        g.setTextAlign(TextAlignment.CENTER);
        g.setTextBaseline(VPos.CENTER);
        for (int i = 0, drawn = 0; i < nodes.size() && drawn < MOST_ICONS; i++) {
            LevelNode node = nodes.get(i);
            if (!node.icon().isEmpty()
                    && node.sprite() == null
                    && !drawing.hidden().nodes().get(i)
                    && view.contains(drawing.origin(i))) {
                drawn++;
                FontIcon glyph = glyphs.computeIfAbsent(node.icon(), IconPainter::glyph);
                double x = Math.rint(camera.screenX(node.world().tx()));
                double y = Math.rint(camera.screenY(node.world().ty()));
                g.setFill(palette.get(Ink.DOT));
                g.fillOval(x - RADIUS, y - RADIUS, 2 * RADIUS, 2 * RADIUS);
                g.setFill(palette.get(Ink.PAPER));
                g.setFont(glyph.getFont());
                g.fillText(glyph.getText(), x, y);
            }
        }
    }

    private static FontIcon glyph(String name) {
        return FontIcon.of(Objects.requireNonNullElse(Mappings.icon(name), Feather.HELP_CIRCLE), 14);
    }
}
