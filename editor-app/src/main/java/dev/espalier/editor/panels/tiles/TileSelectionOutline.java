package dev.espalier.editor.panels.tiles;

import dev.espalier.ecs.internal.level.cells.Cells;
import dev.espalier.ecs.internal.level.geometry.Affine2D;
import dev.espalier.ecs.internal.level.tiles.GridGeometry;
import dev.espalier.ecs.level.TileGrid;
import dev.espalier.editor.panels.viewport.render.BoundingRect;
import dev.espalier.editor.panels.viewport.render.ViewportCamera;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.DoubleStream;
import javafx.geometry.Point2D;
import javafx.scene.canvas.GraphicsContext;
import javafx.scene.paint.Color;
import javafx.scene.shape.FillRule;
import javafx.scene.shape.StrokeLineJoin;

/** The edge of a set of cells, worked out once and drawn on every move of the pointer. */
final class TileSelectionOutline {
    /** With more than this in view, only the box around them all is drawn. */
    private static final int MAX_DRAWN_EDGES = 20_000;

    static final Color SELECTED = Color.web("#58a6ff");
    static final Color MATCHES = Color.web("#e3b341");

    private final Color color;

    private final BoundingRect extent;

    /** Four numbers for each: its two ends. Edges run clockwise around the selected cells. */
    private final double[] edges;

    /** Closed rings, as the x and the y coordinates of their corners. Only for a selection with few edges. */
    private final List<double[][]> patches = new ArrayList<>();

    TileSelectionOutline(TileGrid grid, Cells mask, Color color) {
        this.color = color;
        double[][] corners = GridGeometry.outline(grid);
        List<List<TileGrid.Cell>> steps = CellRegions.neighbours(grid);
        DoubleStream.Builder found = DoubleStream.builder();
        mask.forEach((x, y, mark) -> {
            List<TileGrid.Cell> around = steps.get((x & 1) + 2 * (y & 1));
            for (int side = 0; side < around.size(); side++) {
                if (mask.get(x + around.get(side).x(), y + around.get(side).y()) == null) {
                    int next = (side + 1) % around.size();
                    found.add(grid.centerX(x, y) + corners[0][side])
                            .add(grid.centerY(x, y) + corners[1][side])
                            .add(grid.centerX(x, y) + corners[0][next])
                            .add(grid.centerY(x, y) + corners[1][next]);
                }
            }
        });
        edges = found.build().toArray();
        BoundingRect box = BoundingRect.EMPTY;
        for (int at = 0; at < edges.length; at += 4) {
            box = box.union(BoundingRect.at(edges[at], edges[at + 1]));
        }
        extent = box;
        if (edges.length / 4 <= MAX_DRAWN_EDGES) {
            joinEdges(grid);
        }
    }

    private void joinEdges(TileGrid grid) {
        Map<Point2D, Deque<Integer>> starting = new LinkedHashMap<>();
        for (int at = 0; at < edges.length; at += 4) {
            starting.computeIfAbsent(corner(grid, at), key -> new ArrayDeque<>())
                    .add(at);
        }
        for (Deque<Integer> first : starting.values()) {
            while (!first.isEmpty()) {
                List<Integer> ring = new ArrayList<>();
                for (Integer at = first.poll(); at != null; ) {
                    ring.add(at);
                    Deque<Integer> next = starting.get(corner(grid, at + 2));
                    at = next == null ? null : next.poll();
                }
                patches.add(new double[][] {
                    ring.stream().mapToDouble(at -> edges[at]).toArray(),
                    ring.stream().mapToDouble(at -> edges[at + 1]).toArray()
                });
            }
        }
    }

    /** Rounded, since two cells compute the corner that they share in different ways. */
    private Point2D corner(TileGrid grid, int at) {
        return new Point2D(
                Math.rint(edges[at] / grid.cellWidth * 61) + 0.0,
                Math.rint(edges[at + 1] / grid.cellHeight * 61) + 0.0);
    }

    /** {@code toScreen} maps the layer's space to the view's pixels. */
    void paint(GraphicsContext g, ViewportCamera camera, Affine2D toScreen) {
        g.beginPath();
        if (!patches.isEmpty()) {
            for (double[][] ring : patches) {
                g.moveTo(toScreen.x(ring[0][0], ring[1][0]), toScreen.y(ring[0][0], ring[1][0]));
                for (int i = 1; i < ring[0].length; i++) {
                    g.lineTo(toScreen.x(ring[0][i], ring[1][i]), toScreen.y(ring[0][i], ring[1][i]));
                }
                g.closePath();
            }
            g.setFill(color.deriveColor(0, 1, 1, 0.22));
            g.setFillRule(FillRule.EVEN_ODD);
            g.fill();
        } else if (!traceInView(g, camera.screen().through(toScreen.inverse()), toScreen)) {
            g.beginPath();
            BoundingRect box = extent.through(toScreen);
            g.rect(box.left(), box.top(), box.width(), box.height());
        }
        g.setLineJoin(StrokeLineJoin.BEVEL);
        g.setStroke(color);
        g.setLineWidth(3);
        g.stroke();
        g.setStroke(Color.WHITE);
        g.setLineWidth(1);
        g.stroke();
    }

    /** Says whether they were few enough. */
    private boolean traceInView(GraphicsContext g, BoundingRect view, Affine2D toScreen) {
        int traced = 0;
        for (int at = 0; at < edges.length && traced <= MAX_DRAWN_EDGES; at += 4) {
            if (view.contains(edges[at], edges[at + 1]) || view.contains(edges[at + 2], edges[at + 3])) {
                g.moveTo(toScreen.x(edges[at], edges[at + 1]), toScreen.y(edges[at], edges[at + 1]));
                g.lineTo(toScreen.x(edges[at + 2], edges[at + 3]), toScreen.y(edges[at + 2], edges[at + 3]));
                traced++;
            }
        }
        return traced <= MAX_DRAWN_EDGES;
    }
}
