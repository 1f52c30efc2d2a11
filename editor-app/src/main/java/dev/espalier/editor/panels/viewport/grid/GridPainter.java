package dev.espalier.editor.panels.viewport.grid;

import dev.espalier.editor.panels.viewport.render.BoundingRect;
import dev.espalier.editor.panels.viewport.render.ViewportCamera;
import dev.espalier.editor.panels.viewport.render.ViewportThemeColors;
import dev.espalier.editor.panels.viewport.render.ViewportThemeColors.ColorRole;
import java.math.BigDecimal;
import java.math.MathContext;
import javafx.geometry.VPos;
import javafx.scene.canvas.GraphicsContext;
import javafx.scene.text.Font;
import javafx.scene.text.TextAlignment;

/** Draws a grid whose finer lines fade in as one zooms, with the axes and numbers along two edges. */
public final class GridPainter {
    private static final double MIN_GAP_PIXELS = 9;
    private static final double NUMBER_GAP_PIXELS = 72;
    private static final double FINE = 0.12;
    private static final double BOLDER = 0.08;
    private static final Font FONT = Font.font(10);

    private GridPainter() {}

    /** Draws lines at the powers of a base: 4 suits tiles, and 10 a game's own units. */
    public static void paint(GraphicsContext g, ViewportCamera camera, ViewportThemeColors palette, int base) {
        double step = Math.pow(base, Math.ceil(Math.log(MIN_GAP_PIXELS / camera.zoom()) / Math.log(base)));
        double grown = Math.log(step * camera.zoom() / MIN_GAP_PIXELS) / Math.log(base);
        // The three sets lie on each other, and add up so that no line changes its strength when the step does.
        g.setFill(palette.get(ColorRole.GRID, FINE * grown));
        lines(g, camera, step);
        g.setFill(palette.get(ColorRole.GRID, FINE * (1 - grown) + BOLDER * grown));
        lines(g, camera, step * base);
        g.setFill(palette.get(ColorRole.GRID, BOLDER * (1 - grown)));
        lines(g, camera, step * base * base);
        g.setFill(palette.get(ColorRole.X_AXIS, 0.45));
        across(g, camera, 0);
        g.setFill(palette.get(ColorRole.Y_AXIS, 0.45));
        down(g, camera, 0);
        double numbered = step;
        for (int i = 0; numbered * camera.zoom() < NUMBER_GAP_PIXELS; i++) {
            numbered *= base == 10 && i % 3 == 1 ? 2.5 : 2;
        }
        g.setFill(palette.get(ColorRole.MARKER, 0.8));
        numbers(g, camera, numbered);
    }

    /** Draws the lines that things snap to, faintly enough to lie over the art, while they are far enough apart. */
    public static void paintSnap(
            GraphicsContext g, ViewportCamera camera, ViewportThemeColors palette, SnapSettings snap) {
        if (Math.min(snap.width(), snap.height()) * camera.zoom() < MIN_GAP_PIXELS) {
            return;
        }
        if (snap.cells() != null) {
            g.setStroke(palette.get(ColorRole.DOT, 0.16));
            snap.cells().paint(g, camera);
            return;
        }
        BoundingRect view = camera.visible(0);
        g.setFill(palette.get(ColorRole.DOT, 0.16));
        for (double x : multiples(snap.width(), view.left() - snap.x(), view.right() - snap.x())) {
            down(g, camera, x + snap.x());
        }
        for (double y : multiples(snap.height(), view.top() - snap.y(), view.bottom() - snap.y())) {
            across(g, camera, y + snap.y());
        }
    }

    private static void lines(GraphicsContext g, ViewportCamera camera, double step) {
        lines(g, camera, step, step);
    }

    /** Draws the edges of cells of this size, with the current fill. */
    public static void lines(GraphicsContext g, ViewportCamera camera, double width, double height) {
        BoundingRect view = camera.visible(0);
        for (double x : multiples(width, view.left(), view.right())) {
            down(g, camera, x);
        }
        for (double y : multiples(height, view.top(), view.bottom())) {
            across(g, camera, y);
        }
    }

    private static void down(GraphicsContext g, ViewportCamera camera, double x) {
        if (camera.screen().contains(camera.screenX(x), 0)) {
            g.fillRect(Math.floor(camera.screenX(x)), 0, 1, camera.height());
        }
    }

    private static void across(GraphicsContext g, ViewportCamera camera, double y) {
        if (camera.screen().contains(0, camera.screenY(y))) {
            g.fillRect(0, Math.floor(camera.screenY(y)), camera.width(), 1);
        }
    }

    private static void numbers(GraphicsContext g, ViewportCamera camera, double step) {
        BoundingRect view = camera.visible(0);
        g.setFont(FONT);
        g.setTextAlign(TextAlignment.LEFT);
        g.setTextBaseline(VPos.BOTTOM);
        for (double x : multiples(step, view.left(), view.right())) {
            g.fillText(text(x), Math.floor(camera.screenX(x)) + 4, camera.height() - 2);
        }
        for (double y : multiples(step, view.top(), view.bottom())) {
            if (camera.screenY(y) < camera.height() - 16) {
                g.fillText(text(y), 4, Math.floor(camera.screenY(y)) - 1);
            }
        }
    }

    private static double[] multiples(double step, double from, double to) {
        double first = Math.ceil(from / step);
        double[] all = new double[(int) Math.max(0, Math.floor(to / step) - first + 1)];
        for (int i = 0; i < all.length; i++) {
            all[i] = (first + i) * step;
        }
        return all;
    }

    private static String text(double number) {
        return new BigDecimal(number, new MathContext(13)).stripTrailingZeros().toPlainString();
    }
}
