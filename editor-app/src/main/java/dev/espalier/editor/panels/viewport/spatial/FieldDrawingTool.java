package dev.espalier.editor.panels.viewport.spatial;

import dev.espalier.ecs.internal.inspect.protocol.ReadMessages.WorldGet;
import dev.espalier.editor.document.session.WorldSession;
import dev.espalier.editor.panels.viewport.model.ViewportModel;
import dev.espalier.editor.panels.viewport.render.HandlePainter;
import dev.espalier.editor.panels.viewport.render.ViewportCamera;
import dev.espalier.editor.panels.viewport.render.ViewportThemeColors;
import dev.espalier.editor.panels.viewport.render.ViewportThemeColors.ColorRole;
import dev.espalier.editor.panels.viewport.spatial.SpatialField.Figure;
import dev.espalier.editor.panels.viewport.tools.ViewportTool;
import dev.espalier.reflect.internal.values.HandleBits;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import javafx.geometry.Point2D;
import javafx.scene.canvas.GraphicsContext;
import javafx.scene.paint.Color;
import org.jspecify.annotations.Nullable;

/** Sets one entity's spatial field by clicks. Each point that is added to a list is a step of the history. */
final class FieldDrawingTool implements ViewportTool {
    private final WorldSession session;
    private final ViewportModel viewport;
    private final ViewportThemeColors palette;
    private final SpatialFieldsModel model;
    private final PointSnapper snapper;
    private final SpatialField field;
    private final String entity;
    private final List<String> selection;
    private SpatialFigure figure;

    /** The first of the two clicks that make a rectangle or a circle. */
    private @Nullable Point2D start;

    private @Nullable Point2D lastClick;
    private CompletableFuture<?> writing = CompletableFuture.completedFuture(true);
    private boolean ended;

    FieldDrawingTool(
            WorldSession session,
            ViewportModel viewport,
            ViewportThemeColors palette,
            SpatialFieldsModel model,
            SpatialFigure figure) {
        this.session = session;
        this.viewport = viewport;
        this.palette = palette;
        this.model = model;
        this.figure = figure;
        snapper = new PointSnapper(viewport);
        field = figure.field();
        entity = HandleBits.text(figure.entity());
        selection = session.selection().get();
    }

    @Override
    public boolean claims(At at) {
        return !ended && session.editable().get() && session.selection().get().equals(selection);
    }

    private boolean takesTwoClicks() {
        return field.figure() == Figure.RECTANGLE || field.figure() == Figure.CIRCLE;
    }

    @Override
    public void release(At at) {
        Point2D click = new Point2D(at.x(), at.y());
        Point2D place = snapper.place(at, field);
        if (takesTwoClicks() && start == null) {
            start = place;
            return;
        }
        List<Point2D> points = figure.outline();
        boolean closes = field.figure().isClosed()
                && points.size() > 2
                && ShapeDrawingTool.isSameClick(viewport, points.get(0), click);
        if (field.figure().isList() && (closes || ShapeDrawingTool.isSameClick(viewport, lastClick, click))) {
            ended = true;
            return;
        }
        lastClick = click;
        ended = !field.figure().isList();
        int decimals = snapper.decimals(at, figure.toWorld());
        String label = (ended ? "Set " : "Add a point to ") + field.label() + " of " + viewport.selectionName();
        // Each click starts from the value that the world holds by then, so that none is lost and undo is respected.
        writing = writing.exceptionally(reported -> null)
                .thenCompose(before -> session.call(new WorldGet(entity)))
                .thenCompose(detail -> write(label, model.figureOf(detail, field), place, decimals));
        session.expectStep(writing);
        session.reportFailure(label, writing);
    }

    private CompletableFuture<?> write(String label, @Nullable SpatialFigure now, Point2D place, int decimals) {
        if (now == null || now.isFull()) {
            ended = true;
            session.announce(field.label() + " takes no more points");
            return CompletableFuture.completedFuture(false);
        }
        figure = clicked(now, place, decimals);
        ended |= figure.isFull();
        return session.edit(label, List.of(figure.edit()));
    }

    private SpatialFigure clicked(SpatialFigure now, Point2D place, int decimals) {
        if (start != null) {
            return now.spanning(start, place, decimals);
        }
        return field.figure().isList()
                ? now.inserted(now.grips().size(), place, decimals)
                : now.moved(0, place, decimals);
    }

    @Override
    public void deactivate() {
        ended = true;
    }

    @Override
    public void paint(GraphicsContext g, ViewportCamera camera, @Nullable At pointer) {
        figure = model.figures().stream().filter(figure::isOf).findFirst().orElse(figure);
        SpatialFigurePainter painter = new SpatialFigurePainter(g, palette, camera);
        Color color = palette.get(ColorRole.FIELD);
        if (pointer != null) {
            Point2D place = snapper.place(pointer, field);
            if (takesTwoClicks() && start == null) {
                painter.dot(painter.onScreen(place), 4, color);
            } else {
                painter.paint(clicked(figure, place, snapper.decimals(pointer, figure.toWorld())), false);
            }
        }
        new HandlePainter(g, palette).hint(camera, hint());
    }

    private String hint() {
        return switch (field.figure()) {
            case POINT -> "Click where " + field.label() + " goes. Escape cancels";
            case RADIUS -> "Click how far " + field.label() + " reaches. Escape cancels";
            case RECTANGLE -> "Click two opposite corners of " + field.label() + ". Escape cancels";
            case CIRCLE -> "Click the middle of " + field.label() + ", and then its edge. Escape cancels";
            default -> "Click each point of " + field.label() + ". Enter or a double click ends";
        };
    }
}
