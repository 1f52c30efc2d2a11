package dev.espalier.editor.panels.viewport.spatial;

import dev.espalier.ecs.internal.level.geometry.Affine2D;
import dev.espalier.editor.panels.viewport.arrange.DraggedEntity;
import dev.espalier.editor.panels.viewport.model.ViewportModel;
import dev.espalier.editor.panels.viewport.render.HandlePainter;
import dev.espalier.editor.panels.viewport.render.ViewportCamera;
import dev.espalier.editor.panels.viewport.render.ViewportThemeColors;
import dev.espalier.editor.panels.viewport.render.ViewportThemeColors.ColorRole;
import dev.espalier.editor.panels.viewport.tools.ViewportTool;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import javafx.geometry.Point2D;
import javafx.scene.canvas.GraphicsContext;
import javafx.scene.paint.Color;
import org.jspecify.annotations.Nullable;

/** Collects the points of a new polygon or path, one for each click, and hands them over when it ends. */
public final class ShapeDrawingTool implements ViewportTool {
    private static final double SAME_CLICK_PIXELS = 6;

    private final ViewportModel viewport;
    private final ViewportThemeColors palette;
    private final boolean polygon;
    private final Consumer<List<Point2D>> finished;
    private final PointSnapper snapper;
    private final List<Point2D> points = new ArrayList<>();
    private @Nullable Point2D lastClick;
    private boolean ended;

    /** {@code finished} is given the points in the world, unless there are too few for the shape. */
    public ShapeDrawingTool(
            ViewportModel viewport, ViewportThemeColors palette, boolean polygon, Consumer<List<Point2D>> finished) {
        this.viewport = viewport;
        this.palette = palette;
        this.polygon = polygon;
        this.finished = finished;
        snapper = new PointSnapper(viewport);
    }

    static boolean isSameClick(ViewportModel viewport, @Nullable Point2D earlier, Point2D click) {
        return earlier != null
                && earlier.distance(click) * viewport.camera.get().zoom() <= SAME_CLICK_PIXELS;
    }

    @Override
    public boolean claims(At at) {
        return !ended;
    }

    private Point2D place(At at) {
        Point2D place = snapper.place(at, polygon);
        int decimals = snapper.decimals(at, Affine2D.IDENTITY);
        return new Point2D(DraggedEntity.round(place.getX(), decimals), DraggedEntity.round(place.getY(), decimals));
    }

    @Override
    public void release(At at) {
        Point2D click = new Point2D(at.x(), at.y());
        if (isSameClick(viewport, lastClick, click)
                || (polygon && points.size() > 2 && isSameClick(viewport, points.get(0), click))) {
            deactivate();
        } else {
            points.add(place(at));
            lastClick = click;
        }
    }

    @Override
    public void deactivate() {
        if (!ended && points.size() >= (polygon ? 3 : 2)) {
            finished.accept(List.copyOf(points));
        }
        ended = true;
    }

    @Override
    public void paint(GraphicsContext g, ViewportCamera camera, @Nullable At pointer) {
        SpatialFigurePainter painter = new SpatialFigurePainter(g, palette, camera);
        Color color = palette.get(ColorRole.SELECTED);
        List<Point2D> shown = new ArrayList<>(points);
        if (pointer != null) {
            shown.add(place(pointer));
        }
        if (polygon) {
            painter.area(shown, color, true);
        } else {
            painter.path(shown, false, color, true);
        }
        shown.forEach(point -> painter.dot(painter.onScreen(point), 3, color));
        new HandlePainter(g, palette)
                .hint(
                        camera,
                        "Click each point of the " + (polygon ? "polygon" : "path") + ". Enter or a double click ends");
    }
}
