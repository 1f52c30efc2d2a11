package dev.espalier.ecs.internal.level.tiles;

import dev.espalier.ecs.internal.level.geometry.ArgbColors;
import dev.espalier.ecs.level.ColorKey;
import dev.espalier.ecs.level.TileGrid;
import dev.espalier.ecs.level.Tileset;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Finds pictures in tilesets, any of whose fields an edit may have made null. */
public final class TilesetPictures {
    /** How far a turned tile may reach beyond its cell, for each unit of its longer side. */
    public static final double TURNED = 1.25;

    private TilesetPictures() {}

    private static List<Tileset.Picture> pictures(Tileset tileset) {
        return Objects.requireNonNullElse(tileset.pictures, List.of());
    }

    /** Null if the tileset has no such tile. The sheet's height is not known here, so it has no last tile. */
    public static Tileset.@Nullable Picture picture(Tileset tileset, int id) {
        for (Tileset.Picture picture : pictures(tileset)) {
            if (picture != null && picture.id() == id) {
                return picture.image() != null && picture.sourceWidth() > 0 && picture.sourceHeight() > 0
                        ? picture
                        : null;
            }
        }
        boolean cut = tileset.columns > 0 && tileset.tileWidth > 0 && tileset.tileHeight > 0;
        if (id < 0 || !cut || tileset.image == null || tileset.image.isEmpty()) {
            return null;
        }
        return new Tileset.Picture(
                id,
                tileset.image,
                tileset.margin + id % tileset.columns * (tileset.tileWidth + tileset.spacing),
                tileset.margin + id / tileset.columns * (tileset.tileHeight + tileset.spacing),
                tileset.tileWidth,
                tileset.tileHeight);
    }

    /** As opaque ARGB; 0 for none. */
    public static int colorKey(@Nullable ColorKey key) {
        return key == null || key.color == null || key.color.isEmpty() ? 0 : ArgbColors.parse(key.color) | 0xff000000;
    }

    /** How many whole tiles fit along one side of a sheet. */
    public static int fitting(int pixels, int tile, int margin, int spacing) {
        return tile <= 0 || spacing < 0 ? 0 : Math.max(0, (pixels - margin + spacing) / (tile + spacing));
    }

    /** The most units that one pixel of a tile can cover. */
    public static double largestScale(Tileset tileset, TileGrid grid) {
        if (tileset.fit != Tileset.Fit.STRETCH && tileset.fit != Tileset.Fit.CONTAIN) {
            return 1;
        }
        double shortest = Math.min(tileset.tileWidth, tileset.tileHeight);
        for (Tileset.Picture picture : pictures(tileset)) {
            if (picture != null) {
                shortest = Math.min(shortest, Math.min(picture.sourceWidth(), picture.sourceHeight()));
            }
        }
        return Math.max(grid.cellWidth, grid.cellHeight) / Math.max(1, shortest);
    }

    /** No tile of these reaches further than this beyond its cell, however it is turned. */
    public static double reach(List<? extends @Nullable Tileset> tilesets, TileGrid grid) {
        double reach = 0;
        for (Tileset tileset : tilesets) {
            if (tileset != null) {
                double side = Math.max(tileset.tileWidth, tileset.tileHeight);
                for (Tileset.Picture picture : pictures(tileset)) {
                    if (picture != null) {
                        side = Math.max(side, Math.max(picture.sourceWidth(), picture.sourceHeight()));
                    }
                }
                boolean fitted = tileset.fit == Tileset.Fit.STRETCH || tileset.fit == Tileset.Fit.CONTAIN;
                side = fitted ? Math.max(grid.cellWidth, grid.cellHeight) : side;
                double offset = Math.max(Math.abs(tileset.offsetX), Math.abs(tileset.offsetY));
                offset *= largestScale(tileset, grid);
                reach = Math.max(reach, TURNED * side + (Double.isFinite(offset) ? offset : 0));
            }
        }
        return reach;
    }
}
