package dev.espalier.editor.panels.viewport.grid;

import dev.espalier.ecs.internal.level.cells.CellBox;
import dev.espalier.ecs.internal.level.geometry.Affine2D;
import dev.espalier.ecs.internal.level.tiles.GridGeometry;
import dev.espalier.ecs.level.TileGrid;
import dev.espalier.editor.panels.viewport.render.BoundingRect;
import dev.espalier.editor.panels.viewport.render.FrameLayout;
import dev.espalier.editor.panels.viewport.render.ViewportCamera;
import dev.espalier.editor.panels.viewport.render.ViewportFigure;
import java.util.Comparator;
import java.util.stream.IntStream;
import javafx.geometry.Point2D;
import javafx.scene.canvas.GraphicsContext;
import org.jspecify.annotations.Nullable;

/** The diamonds or hexagons of a layer, where they lie in the world, to snap to. */
record SnapLattice(TileGrid grid, Affine2D world) {
    private static final long MAX_DRAWN = 20_000;

    /** That of the lowest layer, moved by an offset; null if its cells are rectangles, or there is none. */
    static @Nullable SnapLattice under(FrameLayout drawing, double x, double y) {
        if (drawing.frame().tiling().layers().isEmpty()) {
            return null;
        }
        for (ViewportFigure figure : drawing.figures()) {
            if (figure instanceof ViewportFigure.OfLayer lowest) {
                TileGrid grid = lowest.layer().grid();
                boolean fit = grid.kind != TileGrid.Kind.ORTHOGONAL
                        && grid.cellWidth > 0
                        && grid.cellHeight > 0
                        && lowest.world().inverse().isFinite();
                return fit ? new SnapLattice(grid, lowest.world().shifted(x, y)) : null;
            }
        }
        return null;
    }

    /** The middle of the cell at a point. */
    Point2D middle(double x, double y) {
        return inWorld(cellAt(x, y), 0, 0);
    }

    Point2D corner(double x, double y) {
        TileGrid.Cell cell = cellAt(x, y);
        double[][] outline = GridGeometry.outline(grid);
        return IntStream.range(0, outline[0].length)
                .mapToObj(i -> inWorld(cell, outline[0][i], outline[1][i]))
                .min(Comparator.comparingDouble(corner -> corner.distance(x, y)))
                .orElseThrow();
    }

    private TileGrid.Cell cellAt(double x, double y) {
        Affine2D back = world.inverse();
        return grid.cellAt(back.x(x, y), back.y(x, y));
    }

    private Point2D inWorld(TileGrid.Cell cell, double dx, double dy) {
        double x = grid.centerX(cell.x(), cell.y()) + dx;
        double y = grid.centerY(cell.x(), cell.y()) + dy;
        return new Point2D(world.x(x, y), world.y(x, y));
    }

    /** Strokes half of each cell's sides; its neighbours draw the others. */
    void paint(GraphicsContext g, ViewportCamera camera) {
        BoundingRect view = camera.visible(0);
        CellBox near = GridGeometry.cellsNear(grid, world, view.left(), view.top(), view.right(), view.bottom(), 0);
        if (near.isEmpty()
                || (near.right() - (double) near.left()) * (near.bottom() - (double) near.top()) > MAX_DRAWN) {
            return;
        }
        double[][] outline = GridGeometry.outline(grid);
        double[] xs = new double[outline[0].length / 2 + 1];
        double[] ys = new double[xs.length];
        g.setLineWidth(1);
        for (int row = near.top(); row <= near.bottom(); row++) {
            for (int column = near.left(); column <= near.right(); column++) {
                for (int i = 0; i < xs.length; i++) {
                    Point2D at = inWorld(new TileGrid.Cell(column, row), outline[0][i], outline[1][i]);
                    xs[i] = camera.screenX(at.getX());
                    ys[i] = camera.screenY(at.getY());
                }
                g.strokePolyline(xs, ys, xs.length);
            }
        }
    }
}
