package dev.espalier.editor.panels.tiles;

import dev.espalier.ecs.internal.level.tiles.TilesetPictures;
import dev.espalier.ecs.level.Tileset;
import dev.espalier.editor.panels.viewport.render.BoundingRect;
import dev.espalier.editor.panels.viewport.render.ViewportImageCache;
import java.util.Objects;
import javafx.geometry.Dimension2D;
import javafx.scene.canvas.Canvas;
import javafx.scene.canvas.GraphicsContext;
import javafx.scene.paint.Color;
import org.jspecify.annotations.Nullable;

/** A small picture of a sheet, with the tiles that a new tileset would cut from it. */
final class SlicePreview extends Canvas {
    private static final double SIDE = 280;
    private static final double MIN_TILE_PIXELS = 4;

    SlicePreview() {
        super(SIDE, SIDE);
        setAccessibleText("Preview of the tiles");
    }

    /** Takes null while there is no sheet or no valid cut. A sheet with very many tiles shows its top left part. */
    void show(@Nullable Tileset tileset, ViewportImageCache images) {
        GraphicsContext g = getGraphicsContext2D();
        g.clearRect(0, 0, SIDE, SIDE);
        g.setFill(Color.gray(0.5, 0.15));
        g.fillRect(0, 0, SIDE, SIDE);
        Dimension2D size = tileset == null || tileset.image.isEmpty() ? null : images.size(tileset.image);
        if (tileset == null || size == null) {
            return;
        }
        double fit = SIDE / Math.max(size.getWidth(), size.getHeight());
        double scale = Math.max(fit, MIN_TILE_PIXELS / Math.min(tileset.tileWidth, tileset.tileHeight));
        BoundingRect part = new BoundingRect(
                0,
                0,
                Math.min(size.getWidth(), Math.ceil(SIDE / scale)),
                Math.min(size.getHeight(), Math.ceil(SIDE / scale)));
        double left = Math.max(0, Math.floor((SIDE - part.width() * scale) / 2));
        double top = Math.max(0, Math.floor((SIDE - part.height() * scale) / 2));
        g.setImageSmoothing(scale < 1);
        g.drawImage(
                images.picture(tileset.image, part, Color.WHITE),
                left,
                top,
                part.width() * scale,
                part.height() * scale);
        g.setStroke(Color.web("#58a6ff", 0.7));
        int columns = TilesetPictures.fitting((int) part.width(), tileset.tileWidth, tileset.margin, tileset.spacing);
        int rows = TilesetPictures.fitting((int) part.height(), tileset.tileHeight, tileset.margin, tileset.spacing);
        for (int i = 0; i < columns * rows; i++) {
            Tileset.Picture it = Objects.requireNonNull(
                    TilesetPictures.picture(tileset, i / columns * tileset.columns + i % columns));
            double x = Math.rint(left + it.sourceX() * scale);
            double y = Math.rint(top + it.sourceY() * scale);
            g.strokeRect(
                    x + 0.5,
                    y + 0.5,
                    Math.rint(left + (it.sourceX() + it.sourceWidth()) * scale) - x,
                    Math.rint(top + (it.sourceY() + it.sourceHeight()) * scale) - y);
        }
    }
}
