package dev.espalier.editor.viewport;

import dev.espalier.ecs.internal.viewport.Dots;
import dev.espalier.ecs.internal.viewport.LevelNode;
import dev.espalier.editor.viewport.Palette.Ink;
import java.util.stream.Stream;
import javafx.scene.canvas.GraphicsContext;
import javafx.scene.paint.Color;

/** Draws the outlines of the selected and hovered entities, and the selection box, over the world. */
record MarkPainter(GraphicsContext g, Camera camera, Palette palette, Drawing drawing) {
    /** More selected nodes than this get one box around them all. */
    private static final int MOST_OUTLINES = 1_500;
    /** More selected dots than this are marked by their colour alone. */
    private static final int MOST_RINGS = 50;

    private static final int MOST_OUTLINED_MATCHES = 300;
    private static final double RING = 3;
    private static final double HANDLE = 3;

    void selection(Chosen chosen) {
        Color color = palette.get(Ink.SELECTED);
        Chosen subtrees = chosen.withDescendants(drawing.frame());
        if (!subtrees.nodes().equals(chosen.nodes()) || chosen.nodes().cardinality() > MOST_OUTLINES) {
            g.setLineDashes(4, 4);
            frame(drawing.bounds(subtrees).through(camera.toScreen()).grown(RING), Colors.faded(color, 0.8));
            g.setLineDashes();
        }
        outlines(chosen, color, 2);
        if (chosen.nodes().cardinality() <= MOST_OUTLINES) {
            chosen.nodes().stream().forEach(this::handle);
        }
    }

    void hover(Chosen chosen) {
        outlines(chosen, palette.get(Ink.HOVERED), 1.5);
    }

    /** Outlines a query's matches, or plots each as a few pixels if they are many. */
    void matches(Chosen chosen, PixelLayer crowd) {
        int count = chosen.nodes().cardinality() + chosen.dots().cardinality();
        if (count <= MOST_OUTLINED_MATCHES && chosen.dots().cardinality() <= MOST_RINGS) {
            outlines(chosen, palette.get(Ink.MATCH), 2);
            return;
        }
        int color = Colors.premultiplied(palette.get(Ink.MATCH));
        int side = crowd.sideFor(count) + (count <= MOST_OUTLINES ? 4 : 1);
        Box view = camera.visible(side);
        Dots dots = drawing.frame().dots();
        Stream.concat(
                        chosen.nodes().stream()
                                .filter(i -> drawing.node(i).isPlaced())
                                .mapToObj(drawing::origin),
                        chosen.dots().stream().mapToObj(i -> Box.at(dots.x(i), dots.y(i))))
                .filter(view::contains)
                .forEach(at -> crowd.plot(camera.screenX(at.left()), camera.screenY(at.top()), side, color, color));
    }

    void box(Box inWorld) {
        Box box =
                inWorld.through(camera.toScreen()).intersection(camera.screen().grown(RING));
        g.setFill(palette.get(Ink.DOT, 0.12));
        g.fillRect(box.left(), box.top(), box.width(), box.height());
        frame(box, palette.get(Ink.DOT));
    }

    private void frame(Box onScreen, Color color) {
        // Dashes along a side that is millions of pixels long would each be worked out.
        Box box = onScreen.intersection(camera.screen().grown(RING));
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

    private void outlines(Chosen chosen, Color color, double width) {
        Box view = camera.visible(2 * FigurePainter.PIN_RADIUS);
        g.setStroke(color);
        g.setLineWidth(width);
        if (!chosen.nodes().isEmpty() && chosen.nodes().cardinality() <= MOST_OUTLINES) {
            for (Figure figure : drawing.figures()) {
                if (chosen.nodes().get(figure.node()) && figure.bounds().touches(view)) {
                    outline(figure);
                }
            }
            chosen.nodes().stream()
                    .filter(drawing.markers()::get)
                    .forEach(i -> ring(
                            drawing.origin(i),
                            drawing.node(i).icon().isEmpty() ? FigurePainter.PIN_RADIUS : IconPainter.RADIUS - 1));
        }
        if (chosen.dots().cardinality() <= MOST_RINGS) {
            Dots dots = drawing.frame().dots();
            chosen.dots().stream().forEach(i -> ring(Box.at(dots.x(i), dots.y(i)), WorldPainter.DOT_RADIUS));
        }
    }

    private void outline(Figure figure) {
        if (figure instanceof Figure.OfShape shape && shape.isPoint()) {
            ring(figure.bounds(), FigurePainter.PIN_RADIUS);
        } else {
            boolean closed = !(figure instanceof Figure.OfShape shape) || shape.isClosed();
            FigurePainter.stroke(g, figure.outline(camera.toScreen().times(figure.world())), closed);
        }
    }

    private void ring(Box point, double radius) {
        Box box = point.through(camera.toScreen()).grown(radius + RING);
        if (box.touches(camera.screen())) {
            g.strokeOval(box.left(), box.top(), box.width(), box.height());
        }
    }

    private void handle(int index) {
        LevelNode node = drawing.node(index);
        Box box = drawing.origin(index).through(camera.toScreen()).grown(HANDLE);
        if (node.isPlaced()
                && node.icon().isEmpty()
                && !drawing.locked().nodes().get(index)
                && box.touches(camera.screen())) {
            g.setFill(palette.get(Ink.SELECTED));
            g.fillOval(box.left(), box.top(), box.width(), box.height());
            g.setStroke(palette.get(Ink.PAPER));
            g.setLineWidth(1);
            g.strokeOval(box.left(), box.top(), box.width(), box.height());
        }
    }
}
