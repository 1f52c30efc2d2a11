package dev.espalier.editor.panels.levels.view;

import dev.espalier.ecs.internal.level.geometry.Affine2D;
import dev.espalier.editor.panels.levels.LevelPicture;
import dev.espalier.editor.panels.levels.WorldLevel;
import dev.espalier.editor.panels.levels.WorldModel;
import dev.espalier.editor.panels.viewport.render.BoundingRect;
import dev.espalier.editor.panels.viewport.render.ViewportThemeColors;
import dev.espalier.editor.panels.viewport.render.ViewportThemeColors.ColorRole;
import java.util.HashMap;
import java.util.Map;
import javafx.geometry.VPos;
import javafx.scene.Scene;
import javafx.scene.canvas.GraphicsContext;
import javafx.scene.image.Image;
import javafx.scene.paint.Color;
import javafx.scene.text.Font;
import javafx.scene.text.Text;
import javafx.scene.text.TextAlignment;
import org.jspecify.annotations.Nullable;

/** Draws levels and their names, in pixels of a view. */
final class LevelPainter {
    private static final Font FONT = Font.font(11);
    private static final double TAG_HEIGHT = 18;
    private static final double TAG_PADDING = 5;
    private static final int MIN_LETTERS = 4;

    private final WorldModel model;
    private final ViewportThemeColors palette;
    private final Map<String, Double> widths = new HashMap<>();

    LevelPainter(WorldModel model, ViewportThemeColors palette) {
        this.model = model;
        this.palette = palette;
    }

    /** Whole pixels, so that no seam shows between neighbours. */
    static BoundingRect onScreen(WorldLevel level, Affine2D toScreen) {
        BoundingRect box = level.box().through(toScreen);
        return new BoundingRect(
                Math.rint(box.left()), Math.rint(box.top()), Math.rint(box.right()), Math.rint(box.bottom()));
    }

    /** The device pixels that a picture needs along its longer side. */
    static double sideOf(BoundingRect box, GraphicsContext g) {
        Scene scene = g.getCanvas().getScene();
        return Math.max(box.width(), box.height())
                * (scene == null || scene.getWindow() == null
                        ? 1
                        : scene.getWindow().getRenderScaleX());
    }

    void paint(GraphicsContext g, WorldLevel level, BoundingRect box, double opacity) {
        g.setGlobalAlpha(opacity);
        g.setFill(palette.get(ColorRole.GRID, 0.14));
        g.fillRect(box.left(), box.top(), box.width(), box.height());
        LevelPicture picture = model.picture(level.key());
        Image image = picture == null ? null : picture.image(sideOf(box, g));
        if (image != null) {
            g.setImageSmoothing(box.width() < 2 * image.getWidth());
            g.drawImage(image, box.left(), box.top(), box.width(), box.height());
            g.setImageSmoothing(true);
        } else if (picture != null) {
            g.setStroke(palette.get(ColorRole.MISSING, 0.7));
            g.setLineWidth(1);
            g.strokeLine(box.left(), box.top(), box.right(), box.bottom());
            g.strokeLine(box.left(), box.bottom(), box.right(), box.top());
        }
        g.setGlobalAlpha(1);
    }

    /** Lies inside the box. Filled strips are far cheaper to draw than a stroke. */
    static void outline(GraphicsContext g, BoundingRect box, Color color, double width) {
        g.setFill(color);
        g.fillRect(box.left(), box.top(), box.width(), width);
        g.fillRect(box.left(), box.bottom() - width, box.width(), width);
        g.fillRect(box.left(), box.top() + width, width, box.height() - 2 * width);
        g.fillRect(box.right() - width, box.top() + width, width, box.height() - 2 * width);
    }

    private double widthOf(String text) {
        return widths.computeIfAbsent(text, unknown -> {
            Text ruler = new Text(text);
            ruler.setFont(FONT);
            return Math.ceil(ruler.getLayoutBounds().getWidth()) + 2 * TAG_PADDING;
        });
    }

    /** As much of a name as fits a width; the empty text if that is too little to read. */
    String shortened(String name, double width) {
        String shown = name;
        for (int letters = name.length() - 1; widthOf(shown) > width; letters--) {
            if (letters < MIN_LETTERS) {
                return "";
            }
            // Levels are often told apart only by the number at the end.
            int tail = letters / 2;
            shown = name.substring(0, letters - tail) + "…" + name.substring(name.length() - tail);
        }
        return shown;
    }

    /** The place of a tag that is as near to a point as it can be inside an area. */
    BoundingRect tagIn(String text, BoundingRect area, double x, double y) {
        double width = widthOf(text);
        return BoundingRect.sized(
                Math.rint(Math.max(area.left(), Math.min(area.right() - width, x - width / 2))),
                Math.rint(Math.max(area.top(), Math.min(area.bottom() - TAG_HEIGHT, y - TAG_HEIGHT / 2))),
                width,
                TAG_HEIGHT);
    }

    /** A tag that stands out is filled with a colour. */
    void tag(GraphicsContext g, String text, BoundingRect tag, @Nullable ColorRole standsOut) {
        g.setFill(standsOut == null ? palette.get(ColorRole.PAPER, 0.82) : palette.get(standsOut));
        g.fillRoundRect(tag.left(), tag.top(), tag.width(), tag.height(), 6, 6);
        g.setFont(FONT);
        g.setTextAlign(TextAlignment.LEFT);
        g.setTextBaseline(VPos.CENTER);
        g.setFill(palette.get(standsOut == null ? ColorRole.TEXT : ColorRole.PAPER));
        g.fillText(text, tag.left() + TAG_PADDING, tag.centerY());
    }
}
