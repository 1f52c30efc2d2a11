package dev.espalier.editor.panels.viewport.spatial;

import dev.espalier.editor.panels.viewport.render.HandlePainter;
import dev.espalier.editor.panels.viewport.render.ViewportCamera;
import dev.espalier.editor.panels.viewport.render.ViewportThemeColors;
import dev.espalier.editor.panels.viewport.render.ViewportThemeColors.ColorRole;
import dev.espalier.editor.panels.viewport.spatial.SpatialField.Figure;
import dev.espalier.editor.ui.theme.FxColors;
import java.util.Comparator;
import java.util.List;
import javafx.geometry.Point2D;
import javafx.scene.canvas.GraphicsContext;
import javafx.scene.paint.Color;

/** Paints points, paths and areas over the world. */
record SpatialFigurePainter(GraphicsContext g, ViewportThemeColors palette, ViewportCamera camera) {
    private static final double ARROW_PIXELS = 40;

    /** The toolkit works out every dash, also those far off the screen. */
    private static final double MAX_DASHED_PIXELS = 4_000;

    Point2D onScreen(Point2D point) {
        return HandlePainter.onScreen(camera, point.getX(), point.getY());
    }

    void paint(SpatialFigure placed, boolean selected) {
        Figure figure = placed.field().figure();
        List<Point2D> points = placed.outline();
        Color color = palette.get(ColorRole.FIELD);
        boolean area = figure != Figure.POINT && (!figure.isList() || figure == Figure.POLYGON);
        boolean separate = figure == Figure.POINT || figure == Figure.POINTS;
        Point2D anchor = placed.anchor();
        if (!area && anchor != null) {
            points.stream().limit(separate ? points.size() : 1).forEach(point -> dashed(anchor, point, color));
        }
        if (area) {
            area(points, color, selected);
        } else if (!separate) {
            path(points, figure.isClosed(), color, selected);
        }
        if (!area) {
            points.forEach(point -> dot(onScreen(point), 2.5, color));
        }
        if (selected && !points.isEmpty()) {
            Point2D top = points.stream()
                    .limit(area ? points.size() : 1)
                    .map(this::onScreen)
                    .min(Comparator.comparingDouble(Point2D::getY).thenComparingDouble(Point2D::getX))
                    .orElseThrow();
            if (camera.screen().contains(top.getX(), top.getY())) {
                new HandlePainter(g, palette)
                        .words(top.add(0, area ? -13 : 17), placed.field().label(), color);
            }
        }
    }

    void dashed(Point2D from, Point2D to, Color color) {
        Point2D start = onScreen(from);
        Point2D end = onScreen(to);
        new HandlePainter(g, palette).line(start, end, palette.get(ColorRole.PAPER, 0.6), 3);
        g.setStroke(color);
        g.setLineWidth(1.25);
        g.setLineDashes(start.distance(end) < MAX_DASHED_PIXELS ? new double[] {4, 4} : new double[0]);
        g.strokeLine(start.getX(), start.getY(), end.getX(), end.getY());
        g.setLineDashes();
    }

    void path(List<Point2D> points, boolean closed, Color color, boolean selected) {
        HandlePainter pen = new HandlePainter(g, palette);
        for (int i = 1; i < points.size() + (closed && points.size() > 2 ? 1 : 0); i++) {
            Point2D from = onScreen(points.get(i - 1));
            Point2D to = onScreen(points.get(i % points.size()));
            pen.line(from, to, color, selected ? 2 : 1.25);
            if (from.distance(to) > ARROW_PIXELS) {
                // The middle is left to the handle that adds a point.
                Point2D tip = from.interpolate(to, 0.78);
                pen.arrow(tip.subtract(to.subtract(from).normalize().multiply(10)), tip, color, selected ? 2 : 1.25);
            }
        }
    }

    void area(List<Point2D> points, Color color, boolean selected) {
        double[] xs =
                points.stream().mapToDouble(it -> camera.screenX(it.getX())).toArray();
        double[] ys =
                points.stream().mapToDouble(it -> camera.screenY(it.getY())).toArray();
        g.setFill(FxColors.faded(color, selected ? 0.14 : 0.08));
        g.fillPolygon(xs, ys, xs.length);
        g.setStroke(color);
        g.setLineWidth(selected ? 1.5 : 1);
        g.strokePolygon(xs, ys, xs.length);
    }

    /** At a point of the screen. */
    void dot(Point2D at, double radius, Color color) {
        g.setFill(palette.get(ColorRole.PAPER, color.getOpacity()));
        g.fillOval(at.getX() - radius - 1.5, at.getY() - radius - 1.5, 2 * radius + 3, 2 * radius + 3);
        g.setFill(color);
        g.fillOval(at.getX() - radius, at.getY() - radius, 2 * radius, 2 * radius);
    }
}
