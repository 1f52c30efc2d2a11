package dev.espalier.editor.panels.viewport.render;

import dev.espalier.editor.panels.viewport.render.ViewportThemeColors.ColorRole;
import javafx.geometry.Point2D;
import javafx.geometry.VPos;
import javafx.scene.canvas.GraphicsContext;
import javafx.scene.paint.Color;
import javafx.scene.text.Font;
import javafx.scene.text.Text;
import javafx.scene.text.TextAlignment;

/** Draws the parts that handles are made of, in pixels of the view. Each has a rim, so that it shows on any art. */
public record HandlePainter(GraphicsContext g, ViewportThemeColors palette) {
    private static final Font FONT = Font.font(11);
    private static final double HEAD = 11;

    public void line(Point2D from, Point2D to, Color color, double width) {
        g.setStroke(palette.get(ColorRole.PAPER, color.isOpaque() ? 0.6 : 0));
        g.setLineWidth(width + 2);
        g.strokeLine(from.getX(), from.getY(), to.getX(), to.getY());
        g.setStroke(color);
        g.setLineWidth(width);
        g.strokeLine(from.getX(), from.getY(), to.getX(), to.getY());
    }

    public void arrow(Point2D from, Point2D to, Color color, double width) {
        Point2D along = to.subtract(from).normalize().multiply(Math.min(HEAD, 5 + 3 * width));
        Point2D base = to.subtract(along);
        line(from, base, color, width);
        g.setFill(color);
        g.fillPolygon(
                new double[] {to.getX(), base.getX() - along.getY() * 0.45, base.getX() + along.getY() * 0.45},
                new double[] {to.getY(), base.getY() + along.getX() * 0.45, base.getY() - along.getX() * 0.45},
                3);
    }

    public void square(Point2D at, double radius, Color color) {
        g.setFill(palette.get(ColorRole.PAPER));
        g.fillRect(
                Math.rint(at.getX()) - radius - 1, Math.rint(at.getY()) - radius - 1, 2 * radius + 2, 2 * radius + 2);
        g.setFill(color);
        g.fillRect(Math.rint(at.getX()) - radius, Math.rint(at.getY()) - radius, 2 * radius, 2 * radius);
    }

    public void ring(Point2D at, double radius, Color color, double width) {
        g.setStroke(palette.get(ColorRole.PAPER, 0.6));
        g.setLineWidth(width + 2);
        g.strokeOval(at.getX() - radius, at.getY() - radius, 2 * radius, 2 * radius);
        g.setStroke(color);
        g.setLineWidth(width);
        g.strokeOval(at.getX() - radius, at.getY() - radius, 2 * radius, 2 * radius);
    }

    public void plus(Point2D at, Color color) {
        g.setFill(palette.get(ColorRole.PAPER, 0.85));
        g.fillOval(at.getX() - 6, at.getY() - 6, 12, 12);
        g.setFill(color);
        g.fillRect(Math.rint(at.getX()) - 4, Math.rint(at.getY()) - 1, 8, 2);
        g.fillRect(Math.rint(at.getX()) - 1, Math.rint(at.getY()) - 4, 2, 8);
    }

    /** Writes a line of text centred on a point. */
    public void words(Point2D at, String text, Color color) {
        words(at, 0.5, text, color);
    }

    /** Writes a line of text to the right of a point. */
    public void wordsAfter(Point2D at, String text, Color color) {
        words(at, 0, text, color);
    }

    private void words(Point2D at, double pivot, String text, Color color) {
        Text ruler = new Text(text);
        ruler.setFont(FONT);
        double width = Math.ceil(ruler.getLayoutBounds().getWidth()) + 10;
        double left = Math.rint(
                Math.max(0, Math.min(at.getX() - width * pivot, g.getCanvas().getWidth() - width)));
        double y = Math.rint(at.getY());
        g.setFill(palette.get(ColorRole.PAPER, 0.92));
        g.fillRoundRect(left, y - 9, width, 18, 8, 8);
        g.setFont(FONT);
        g.setTextAlign(TextAlignment.LEFT);
        g.setTextBaseline(VPos.CENTER);
        g.setFill(color);
        g.fillText(text, left + 5, y);
    }

    /** Says what the tool does, or is doing, at the bottom of the view. */
    public void hint(ViewportCamera camera, String text) {
        words(new Point2D(camera.width() / 2, camera.height() - 11), text, palette.get(ColorRole.TEXT));
    }

    public static Point2D onScreen(ViewportCamera camera, double x, double y) {
        return new Point2D(camera.screenX(x), camera.screenY(y));
    }
}
