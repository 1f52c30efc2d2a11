package dev.espalier.editor.panels.tiles;

import dev.espalier.ecs.internal.level.cells.CellBox;
import dev.espalier.ecs.internal.level.cells.CellContent;
import dev.espalier.ecs.internal.level.cells.Cells;
import dev.espalier.ecs.internal.level.geometry.Affine2D;
import dev.espalier.ecs.internal.level.tiles.GridGeometry;
import dev.espalier.ecs.level.TileGrid;
import dev.espalier.editor.panels.viewport.render.ShapePainter;
import dev.espalier.editor.panels.viewport.render.TileRasters;
import dev.espalier.editor.panels.viewport.render.ViewportCamera;
import dev.espalier.editor.ui.theme.FxColors;
import javafx.scene.canvas.GraphicsContext;
import javafx.scene.image.Image;
import javafx.scene.paint.Color;

/** The preview that a tile tool draws at the pointer. {@code toScreen} maps the layer's space to the view's pixels. */
record TileToolOverlay(GraphicsContext g, ViewportCamera camera, TileLayerView layer, Affine2D toScreen) {
    static final int MAX_GHOSTS = 4_096;

    private static final int NEAR = 3;
    private static final double MIN_CELL_PIXELS = 6;
    private static final double MAX_CELL_PIXELS = 4_000;
    private static final Color PAINTING = Color.web("#58a6ff");
    private static final Color ERASING = Color.web("#f85149");

    private double cellPixels() {
        return Math.max(layer.grid().cellWidth, layer.grid().cellHeight) * toScreen.stretch();
    }

    /** The outlines of the nearest cells, which show how the grid lies even where it is empty. */
    void cellsAround(TileGrid.Cell cell) {
        if (cellPixels() >= MIN_CELL_PIXELS && cellPixels() <= MAX_CELL_PIXELS) {
            g.setLineWidth(1);
            for (int dy = -NEAR; dy <= NEAR; dy++) {
                for (int dx = -NEAR; dx <= NEAR; dx++) {
                    g.setStroke(Color.gray(0.6, Math.max(0, 0.4 - 0.1 * Math.hypot(dx, dy))));
                    ShapePainter.stroke(g, outline(CellBox.at(cell.x() + dx, cell.y() + dy)), true);
                }
            }
        }
    }

    void frame(CellBox cells, boolean erasing) {
        g.setStroke(erasing ? ERASING : PAINTING);
        g.setLineWidth(2);
        ShapePainter.stroke(g, outline(cells), true);
    }

    private double[][] outline(CellBox cells) {
        TileGrid grid = layer.grid();
        double[][] corners = GridGeometry.outline(grid);
        if (GridGeometry.isStaggered(grid) && cells.area() > 1) {
            return layer.boxOf(cells).corners(toScreen);
        }
        for (int i = 0; i < corners[0].length; i++) {
            int column = i == 1 || i == 2 ? cells.right() : cells.left();
            int row = i < 2 ? cells.top() : cells.bottom();
            double x = corners[0][i] + grid.centerX(column, row);
            double y = corners[1][i] + grid.centerY(column, row);
            corners[0][i] = toScreen.x(x, y);
            corners[1][i] = toScreen.y(x, y);
        }
        return corners;
    }

    /** What a click would paint: the whole stamp, or only its first cell. */
    void ghost(TileStamp stamp, TileGrid.Cell cell, boolean whole, TileTextureCache textures) {
        Cells cells = new Cells();
        CellContent first = stamp.patternAt(0, 0);
        if (whole && stamp.cells().size() <= MAX_GHOSTS) {
            stamp.place(cell.x(), cell.y(), cells::set);
        } else if (first != null) {
            TileStamp.of(first).place(cell.x(), cell.y(), cells::set);
        }
        ghost(cells, textures);
    }

    /** Draws cells faintly, as the layer would. */
    void ghost(Cells cells, TileTextureCache textures) {
        if (cellPixels() > MAX_CELL_PIXELS) {
            return;
        }
        g.save();
        g.setGlobalAlpha(0.7);
        g.setImageSmoothing(false);
        if (layer.holdsNumbers()) {
            cells.forEach((x, y, content) -> {
                g.setFill(FxColors.of(layer.colorOf(content.top().id())));
                ShapePainter.fill(g, outline(CellBox.at(x, y)));
            });
        } else {
            layer.layOut(cells, toScreen, camera.screen(), piece -> {
                Image picture = textures.picture(piece);
                if (picture != null) {
                    ShapePainter.picture(g, picture, TileRasters.unit(piece, layer.isDrawnYUp()));
                }
            });
        }
        g.restore();
    }
}
