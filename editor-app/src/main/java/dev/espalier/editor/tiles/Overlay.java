package dev.espalier.editor.tiles;

import dev.espalier.ecs.internal.cells.CellBox;
import dev.espalier.ecs.internal.cells.Cells;
import dev.espalier.ecs.internal.cells.Content;
import dev.espalier.ecs.internal.geometry.Affine;
import dev.espalier.ecs.internal.tiles.Grids;
import dev.espalier.ecs.level.TileGrid;
import dev.espalier.editor.viewport.Box;
import dev.espalier.editor.viewport.Camera;
import javafx.scene.canvas.GraphicsContext;
import javafx.scene.image.Image;
import javafx.scene.paint.Color;

/** The preview that a tile tool draws at the pointer. {@code toScreen} maps the layer's space to the view's pixels. */
record Overlay(GraphicsContext g, Camera camera, LayerView layer, Affine toScreen) {
    private static final int NEAR = 3;
    private static final int MOST_GHOSTS = 1_024;
    private static final double LEAST_CELL_PIXELS = 6;
    private static final double MOST_CELL_PIXELS = 4_000;
    private static final Color PAINTING = Color.web("#58a6ff");
    private static final Color ERASING = Color.web("#f85149");

    static Color color(int argb) {
        return Color.rgb(argb >> 16 & 0xff, argb >> 8 & 0xff, argb & 0xff, (argb >>> 24) / 255.0);
    }

    private double cellPixels() {
        return Math.max(layer.grid().cellWidth, layer.grid().cellHeight) * toScreen.stretch();
    }

    /** The outlines of the nearest cells, which show how the grid lies even where it is empty. */
    void cellsAround(TileGrid.Cell cell) {
        if (cellPixels() >= LEAST_CELL_PIXELS && cellPixels() <= MOST_CELL_PIXELS) {
            g.setLineWidth(1);
            for (int dy = -NEAR; dy <= NEAR; dy++) {
                for (int dx = -NEAR; dx <= NEAR; dx++) {
                    g.setStroke(Color.gray(0.6, Math.max(0, 0.4 - 0.1 * Math.hypot(dx, dy))));
                    double[][] corners = outline(CellBox.at(cell.x() + dx, cell.y() + dy));
                    g.strokePolygon(corners[0], corners[1], corners[0].length);
                }
            }
        }
    }

    void frame(CellBox cells, boolean erasing) {
        double[][] corners = outline(cells);
        g.setStroke(erasing ? ERASING : PAINTING);
        g.setLineWidth(2);
        g.strokePolygon(corners[0], corners[1], corners[0].length);
    }

    private double[][] outline(CellBox cells) {
        TileGrid grid = layer.grid();
        double[][] corners = Grids.outline(grid);
        if (Grids.isStaggered(grid) && cells.area() > 1) {
            Box box = layer.boxOf(cells);
            corners = new double[][] {
                {box.left(), box.right(), box.right(), box.left()}, {box.top(), box.top(), box.bottom(), box.bottom()}
            };
        } else {
            for (int i = 0; i < corners[0].length; i++) {
                int x = i == 1 || i == 2 ? cells.right() : cells.left();
                int y = i < 2 ? cells.top() : cells.bottom();
                corners[0][i] += grid.centerX(x, y);
                corners[1][i] += grid.centerY(x, y);
            }
        }
        for (int i = 0; i < corners[0].length; i++) {
            double x = corners[0][i];
            corners[0][i] = toScreen.x(x, corners[1][i]);
            corners[1][i] = toScreen.y(x, corners[1][i]);
        }
        return corners;
    }

    /** What a click would paint: the whole stamp, or only its first cell. */
    void ghost(Stamp stamp, TileGrid.Cell cell, boolean whole, Textures textures) {
        if (cellPixels() > MOST_CELL_PIXELS) {
            return;
        }
        Cells cells = new Cells();
        Content first = stamp.patternAt(0, 0);
        if (whole && stamp.cells().size() <= MOST_GHOSTS) {
            stamp.place(cell.x(), cell.y(), cells::set);
        } else if (first != null) {
            Stamp.of(first).place(cell.x(), cell.y(), cells::set);
        }
        g.save();
        g.setGlobalAlpha(0.7);
        g.setImageSmoothing(false);
        if (layer.holdsNumbers()) {
            cells.forEach((x, y, content) -> {
                double[][] corners = outline(CellBox.at(x, y));
                g.setFill(color(layer.colorOf(content.top().id())));
                g.fillPolygon(corners[0], corners[1], corners[0].length);
            });
        } else {
            layer.layOut(cells, toScreen, camera.screen(), piece -> {
                Image picture = textures.picture(piece);
                if (picture != null) {
                    Affine map = Textures.unit(piece, layer.isDrawnYUp())
                            .times(new Affine(1 / picture.getWidth(), 0, 0, 1 / picture.getHeight(), 0, 0));
                    g.setTransform(map.xx(), map.yx(), map.xy(), map.yy(), map.tx(), map.ty());
                    g.drawImage(picture, 0, 0);
                }
            });
        }
        g.restore();
    }
}
