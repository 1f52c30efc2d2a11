package dev.espalier.editor.panels.tiles;

import dev.espalier.ecs.internal.level.cells.Cells;
import dev.espalier.ecs.internal.level.geometry.Affine2D;
import dev.espalier.editor.panels.viewport.render.BoundingRect;
import dev.espalier.editor.panels.viewport.render.ShapePainter;
import dev.espalier.editor.panels.viewport.render.TileRasters;
import javafx.scene.canvas.Canvas;
import javafx.scene.canvas.GraphicsContext;
import javafx.scene.image.Image;
import javafx.scene.paint.Color;

/** Draws a few cells as a layer would, fitted into a small canvas. */
final class TileThumbnails {
    private static final BoundingRect UNIT = new BoundingRect(0, 0, 1, 1);
    private static final BoundingRect EVERYWHERE = BoundingRect.at(0, 0).grown(1e6);

    private TileThumbnails() {}

    static void paint(Canvas canvas, TileLayerView layer, Cells cells, TileTextureCache textures) {
        BoundingRect[] extent = {BoundingRect.EMPTY};
        layer.layOut(
                cells,
                Affine2D.IDENTITY,
                EVERYWHERE,
                piece -> extent[0] = extent[0].union(UNIT.through(ShapePainter.unit(piece, false))));
        BoundingRect box = extent[0];
        GraphicsContext g = canvas.getGraphicsContext2D();
        g.clearRect(0, 0, canvas.getWidth(), canvas.getHeight());
        g.setFill(Color.gray(0.5, 0.25));
        g.fillRect(0, 0, canvas.getWidth(), canvas.getHeight());
        if (box.isEmpty()) {
            return;
        }
        double scale = Math.min(canvas.getWidth() / box.width(), canvas.getHeight() / box.height());
        double down = layer.isDrawnYUp() ? -scale : scale;
        Affine2D fitted = Affine2D.of(
                canvas.getWidth() / 2 - box.centerX() * scale,
                canvas.getHeight() / 2 - box.centerY() * down,
                0,
                scale,
                down);
        g.save();
        g.setImageSmoothing(scale < 1);
        layer.layOut(cells, fitted, new BoundingRect(0, 0, canvas.getWidth(), canvas.getHeight()), piece -> {
            Image image = textures.picture(piece);
            if (image != null) {
                ShapePainter.picture(g, image, TileRasters.unit(piece, layer.isDrawnYUp()));
            }
        });
        g.restore();
    }
}
