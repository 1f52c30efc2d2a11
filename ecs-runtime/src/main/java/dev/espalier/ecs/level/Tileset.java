package dev.espalier.ecs.level;

import dev.espalier.reflect.annotation.AssetPath;
import dev.espalier.reflect.annotation.Range;
import dev.espalier.reflect.annotation.Tooltip;
import java.util.ArrayList;
import java.util.List;

/**
 * The pictures that a {@link TileLayer} places: a sheet that is cut into equal tiles, numbered from 0 row by row, or
 * separate images, or both. A tile stands on the bottom left corner of the box around its cell, so a larger one reaches
 * up and to the right. Write the fields freely on the world's thread.
 */
@Tooltip("The pictures that tile layers place")
public final class Tileset {
    /** The size at which tiles are drawn. */
    public enum Fit {
        /** One unit a pixel. */
        ORIGINAL,
        /** The size of the cell. */
        STRETCH,
        /** As large as fits in the cell with its proportions, and centred there. */
        CONTAIN
    }

    /** A tile with an image of its own, or a rectangle of one, in pixels. The size is never left out. */
    public record Picture(
            int id,
            @AssetPath String image,
            @Range(min = 0) int sourceX,
            @Range(min = 0) int sourceY,
            @Range(min = 0) int sourceWidth,
            @Range(min = 0) int sourceHeight) {}

    /** The sheet, relative to the file that this entity came from; empty if there are only {@link #pictures}. */
    @AssetPath
    @Tooltip("The sheet, relative to the file that holds this tileset")
    public String image = "";

    @Range(min = 1)
    @Tooltip("The width of a tile on the sheet, in pixels")
    public int tileWidth = 16;

    @Range(min = 1)
    @Tooltip("The height of a tile on the sheet, in pixels")
    public int tileHeight = 16;

    /** Stored, so that a sheet can grow without renumbering its tiles. */
    @Range(min = 1)
    @Tooltip("The number of tiles in a row of the sheet")
    public int columns = 1;

    @Range(min = 0)
    @Tooltip("Pixels above and left of the first tile")
    public int margin;

    @Range(min = 0)
    @Tooltip("Pixels between two tiles")
    public int spacing;

    /** In the picture's pixels, so it is scaled with a tile that takes the cell's size. */
    @Tooltip("How far each tile is drawn to the right of its place")
    public float offsetX;

    @Tooltip("How far each tile is drawn below its place")
    public float offsetY;

    @Tooltip("Whether tiles keep their own size or take the cell's")
    public Fit fit = Fit.ORIGINAL;

    /** Each of these replaces the sheet's tile of the same number. */
    @Tooltip("Tiles that have images of their own")
    public List<Picture> pictures = new ArrayList<>();

    /** Creates a tileset with no pictures. */
    public Tileset() {}

    /** A sheet with no margin and no spacing. */
    public Tileset(String image, int tileWidth, int tileHeight, int columns) {
        this.image = image;
        this.tileWidth = tileWidth;
        this.tileHeight = tileHeight;
        this.columns = columns;
    }
}
