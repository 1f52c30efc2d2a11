package dev.espalier.editor.panels.viewport.render;

import dev.espalier.ecs.internal.inspect.viewport.LevelNode;
import dev.espalier.editor.panels.viewport.mapping.ResolvedMappings;
import dev.espalier.editor.panels.viewport.render.ViewportThemeColors.ColorRole;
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
public final class IconPainter {
    static final double RADIUS = 11;
    private static final int MAX_ICONS = 1_500;

    private final Map<String, FontIcon> glyphs = new HashMap<>();
    private final GraphicsContext g;
    private final ViewportThemeColors palette;

    public IconPainter(GraphicsContext g, ViewportThemeColors palette) {
        this.g = g;
        this.palette = palette;
    }

    public void paint(ViewportCamera camera, FrameLayout drawing) {
        List<LevelNode> nodes = drawing.frame().mapping().types().isEmpty()
                ? List.of()
                : drawing.frame().nodes();
        BoundingRect view = camera.visible(RADIUS);
        g.setTextAlign(TextAlignment.CENTER);
        g.setTextBaseline(VPos.CENTER);
        for (int i = 0, drawn = 0; i < nodes.size() && drawn < MAX_ICONS; i++) {
            LevelNode node = nodes.get(i);
            if (!node.icon().isEmpty()
                    && node.sprite() == null
                    && !drawing.hidden().nodes().get(i)
                    && view.contains(drawing.origin(i))) {
                drawn++;
                FontIcon glyph = glyphs.computeIfAbsent(node.icon(), IconPainter::glyph);
                double x = Math.rint(camera.screenX(node.world().tx()));
                double y = Math.rint(camera.screenY(node.world().ty()));
                g.setFill(palette.get(ColorRole.DOT));
                g.fillOval(x - RADIUS, y - RADIUS, 2 * RADIUS, 2 * RADIUS);
                g.setFill(palette.get(ColorRole.PAPER));
                g.setFont(glyph.getFont());
                g.fillText(glyph.getText(), x, y);
            }
        }
    }

    private static FontIcon glyph(String name) {
        return FontIcon.of(Objects.requireNonNullElse(ResolvedMappings.icon(name), Feather.HELP_CIRCLE), 14);
    }
}
