package dev.espalier.editor.panels.tileset;

import dev.espalier.editor.panels.viewport.render.BoundingRect;
import dev.espalier.editor.panels.viewport.render.ShapePainter;
import dev.espalier.editor.panels.viewport.render.ViewportCamera;
import javafx.scene.canvas.GraphicsContext;
import javafx.scene.paint.Color;
import javafx.scene.paint.Paint;
import javafx.scene.text.Font;
import org.jspecify.annotations.Nullable;

/** Draws marks that are given in the sheet's pixels, on whole pixels of the view. */
record SheetPainter(GraphicsContext g, ViewportCamera camera, SheetLayout layout) {
    static final Color ACCENT = Color.web("#58a6ff");
    static final Color SHADOW = Color.rgb(0, 0, 0, 0.7);

    private static final Font BADGE_FONT = Font.font(10);
    private static final double BADGE_HEIGHT = 13;
    private static final double BADGE_LETTER = 6;

    BoundingRect onScreen(BoundingRect box) {
        return ShapePainter.onWholePixels(camera, box);
    }

    /** A tile's box in the sheet's pixels; null if it is missing or out of view. */
    @Nullable
    BoundingRect visibleBox(int id) {
        BoundingRect box = layout.box(id);
        return box != null && box.touches(camera.visible(0)) ? box : null;
    }

    void fill(BoundingRect box, Paint paint) {
        BoundingRect at = onScreen(box).intersection(camera.screen());
        if (!at.isEmpty()) {
            g.setFill(paint);
            g.fillRect(at.left(), at.top(), at.width(), at.height());
        }
    }

    /** The line lies inside the box. */
    void outline(BoundingRect box, Color color, double width) {
        BoundingRect at = onScreen(box).grown(-width / 2);
        g.setStroke(color);
        g.setLineWidth(width);
        g.strokeRect(at.left(), at.top(), at.width(), at.height());
    }

    void line(double x1, double y1, double x2, double y2, Color color) {
        g.setStroke(color);
        g.setLineWidth(1);
        g.strokeLine(
                Math.rint(camera.screenX(x1)) + 0.5,
                Math.rint(camera.screenY(y1)) + 0.5,
                Math.rint(camera.screenX(x2)) + 0.5,
                Math.rint(camera.screenY(y2)) + 0.5);
    }

    /** A few letters in the top or bottom left corner of a tile, cut to its width. A small tile gets a dot. */
    void badge(BoundingRect box, String text, Color color, boolean bottom) {
        BoundingRect at = onScreen(box);
        int letters = Math.min(text.length(), (int) ((at.width() - 6) / BADGE_LETTER));
        g.setFill(color);
        if (letters < Math.min(3, text.length()) || at.height() < 2 * BADGE_HEIGHT) {
            g.fillOval(at.left() + 1, bottom ? at.bottom() - 6 : at.top() + 1, 5, 5);
            return;
        }
        double top = bottom ? at.bottom() - BADGE_HEIGHT - 1 : at.top() + 1;
        g.setFill(SHADOW);
        g.fillRoundRect(at.left() + 1, top, letters * BADGE_LETTER + 4, BADGE_HEIGHT, 4, 4);
        g.setFill(color);
        g.setFont(BADGE_FONT);
        g.fillText(text.substring(0, letters), at.left() + 3, top + 10, letters * BADGE_LETTER);
    }
}
