package dev.espalier.ecs.internal.level.tiles;

import dev.espalier.ecs.internal.level.cells.CellContent;
import dev.espalier.ecs.internal.level.geometry.Affine2D;
import dev.espalier.ecs.level.TileGrid;
import dev.espalier.ecs.level.Tileset;

/** Says where a tile lies in its cell, for its picture and its collision shapes alike. */
public final class TilePlacement {
    private TilePlacement() {}

    /** From the picture's unit square to the layer's space, taking the middle of the cell as the origin. */
    public static Affine2D of(CellContent.Part tile, Tileset tileset, Tileset.Picture picture, TileGrid grid) {
        double width = picture.sourceWidth();
        double height = picture.sourceHeight();
        if (tileset.fit == Tileset.Fit.STRETCH) {
            width = grid.cellWidth;
            height = grid.cellHeight;
        } else if (tileset.fit == Tileset.Fit.CONTAIN) {
            double scale = Math.min(grid.cellWidth / width, grid.cellHeight / height);
            width *= scale;
            height *= scale;
        }
        Affine2D centred = tile.diagonal()
                ? new Affine2D(0, width, height, 0, -height / 2, -width / 2)
                : new Affine2D(width, 0, 0, height, -width / 2, -height / 2);
        boolean contained = tileset.fit == Tileset.Fit.CONTAIN;
        double boxWidth = contained ? grid.cellWidth : width;
        double boxHeight = contained ? grid.cellHeight : height;
        double x = ((tile.diagonal() ? boxHeight : boxWidth) - grid.cellWidth) / 2;
        double y = (grid.cellHeight - (tile.diagonal() ? boxWidth : boxHeight)) / 2;
        return Affine2D.of(
                        x + tileset.offsetX * width / picture.sourceWidth() + tile.dx(),
                        y + tileset.offsetY * height / picture.sourceHeight() + tile.dy(),
                        tile.rotation(),
                        tile.flipX() ? -1 : 1,
                        tile.flipY() ? -1 : 1)
                .times(centred);
    }
}
