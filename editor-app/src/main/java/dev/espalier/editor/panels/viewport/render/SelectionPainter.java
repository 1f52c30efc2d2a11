package dev.espalier.editor.panels.viewport.render;

import dev.espalier.ecs.internal.inspect.viewport.LevelNode;
import dev.espalier.ecs.internal.inspect.viewport.PositionDots;
import dev.espalier.editor.panels.viewport.render.ViewportThemeColors.ColorRole;
import dev.espalier.editor.ui.theme.FxColors;
import java.util.stream.Stream;
import javafx.scene.canvas.GraphicsContext;
import javafx.scene.paint.Color;

/** Draws the outlines of the selected and hovered entities, and the selection box, over the world. */
public record SelectionPainter(
        GraphicsContext g, ViewportCamera camera, ViewportThemeColors palette, FrameLayout drawing) {
    /** More selected nodes than this get one box around them all. */
    private static final int MAX_OUTLINES = 1_500;
    /** More selected dots than this are marked by their colour alone. */
    private static final int MAX_RINGS = 50;

    private static final int MAX_OUTLINED_MATCHES = 300;
    private static final double RING = 3;
    private static final double HANDLE = 3;

    public void selection(FrameSelection chosen) {
        Color color = palette.get(ColorRole.SELECTED);
        FrameSelection subtrees = chosen.withDescendants(drawing.frame());
        if (!subtrees.nodes().equals(chosen.nodes()) || chosen.nodes().cardinality() > MAX_OUTLINES) {
            g.setLineDashes(4, 4);
            frame(drawing.bounds(subtrees).through(camera.toScreen()).grown(RING), FxColors.faded(color, 0.8));
            g.setLineDashes();
        }
        outlines(chosen, color, 2);
        if (chosen.nodes().cardinality() <= MAX_OUTLINES) {
            chosen.nodes().stream().forEach(this::handle);
        }
    }

    public void hover(FrameSelection chosen) {
        outlines(chosen, palette.get(ColorRole.HOVERED), 1.5);
    }

    /** Outlines a query's matches, or plots each as a few pixels if they are many. */
    public void matches(FrameSelection chosen, PointPixelLayer crowd) {
        int count = chosen.nodes().cardinality() + chosen.dots().cardinality();
        if (count <= MAX_OUTLINED_MATCHES && chosen.dots().cardinality() <= MAX_RINGS) {
            outlines(chosen, palette.get(ColorRole.MATCH), 2);
            return;
        }
        int color = FxColors.premultiplied(palette.get(ColorRole.MATCH));
        int side = crowd.sideFor(count) + (count <= MAX_OUTLINES ? 4 : 1);
        BoundingRect view = camera.visible(side);
        PositionDots dots = drawing.frame().dots();
        Stream.concat(
                        chosen.nodes().stream()
                                .filter(i -> drawing.node(i).isPlaced())
                                .mapToObj(drawing::origin),
                        chosen.dots().stream().mapToObj(i -> BoundingRect.at(dots.x(i), dots.y(i))))
                .filter(view::contains)
                .forEach(at -> crowd.plot(camera.screenX(at.left()), camera.screenY(at.top()), side, color, color));
    }

    /** Frames what the game's camera shows, given its corners on screen. */
    public void gameCamera(double[][] corners) {
        g.setStroke(palette.get(ColorRole.PAPER, 0.6));
        g.setLineWidth(4);
        ShapePainter.stroke(g, corners, true);
        g.setStroke(palette.get(ColorRole.TEXT));
        g.setLineWidth(2);
        ShapePainter.stroke(g, corners, true);
    }

    public void box(BoundingRect inWorld) {
        BoundingRect box =
                inWorld.through(camera.toScreen()).intersection(camera.screen().grown(RING));
        g.setFill(palette.get(ColorRole.DOT, 0.12));
        g.fillRect(box.left(), box.top(), box.width(), box.height());
        frame(box, palette.get(ColorRole.DOT));
    }

    private void frame(BoundingRect onScreen, Color color) {
        // Dashes along a side that is millions of pixels long would each be worked out.
        BoundingRect box = onScreen.intersection(camera.screen().grown(RING));
        if (!box.isEmpty()) {
            g.setStroke(color);
            g.setLineWidth(1);
            g.strokeRect(
                    Math.floor(box.left()) + 0.5,
                    Math.floor(box.top()) + 0.5,
                    Math.rint(box.width()),
                    Math.rint(box.height()));
        }
    }

    private void outlines(FrameSelection chosen, Color color, double width) {
        BoundingRect view = camera.visible(2 * ShapeDrawing.PIN_RADIUS);
        g.setStroke(color);
        g.setLineWidth(width);
        if (!chosen.nodes().isEmpty() && chosen.nodes().cardinality() <= MAX_OUTLINES) {
            for (ViewportFigure figure : drawing.figures()) {
                if (chosen.nodes().get(figure.node()) && figure.bounds().touches(view)) {
                    outline(figure);
                }
            }
            chosen.nodes().stream()
                    .filter(drawing.markers()::get)
                    .forEach(i -> ring(
                            drawing.origin(i),
                            drawing.node(i).icon().isEmpty() ? ShapeDrawing.PIN_RADIUS : IconPainter.RADIUS - 1));
        }
        if (chosen.dots().cardinality() <= MAX_RINGS) {
            PositionDots dots = drawing.frame().dots();
            chosen.dots().stream().forEach(i -> ring(BoundingRect.at(dots.x(i), dots.y(i)), WorldPainter.DOT_RADIUS));
        }
    }

    private void outline(ViewportFigure figure) {
        if (figure instanceof ViewportFigure.OfShape shape && shape.isPoint()) {
            ring(figure.bounds(), ShapeDrawing.PIN_RADIUS);
        } else {
            boolean closed = !(figure instanceof ViewportFigure.OfShape shape) || shape.isClosed();
            ShapePainter.stroke(g, figure.outline(camera.toScreen().times(figure.world())), closed);
        }
    }

    private void ring(BoundingRect point, double radius) {
        BoundingRect box = point.through(camera.toScreen()).grown(radius + RING);
        if (box.touches(camera.screen())) {
            g.strokeOval(box.left(), box.top(), box.width(), box.height());
        }
    }

    private void handle(int index) {
        LevelNode node = drawing.node(index);
        BoundingRect box = drawing.origin(index).through(camera.toScreen()).grown(HANDLE);
        if (node.isPlaced()
                && node.icon().isEmpty()
                && !drawing.locked().nodes().get(index)
                && box.touches(camera.screen())) {
            g.setFill(palette.get(ColorRole.SELECTED));
            g.fillOval(box.left(), box.top(), box.width(), box.height());
            g.setStroke(palette.get(ColorRole.PAPER));
            g.setLineWidth(1);
            g.strokeOval(box.left(), box.top(), box.width(), box.height());
        }
    }
}
