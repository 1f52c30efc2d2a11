package dev.espalier.ecs.level;

import dev.espalier.ecs.internal.level.cells.CellContent.Part;
import org.jspecify.annotations.Nullable;

/**
 * One placed tile: which picture, and how it is turned. Its picture is flipped diagonally, then left to right, then top
 * to bottom, and then rotated about its middle. Immutable, and compared by value.
 */
public final class Tile {
    final Part part;

    Tile(Part part) {
        this.part = part;
    }

    /**
     * An unturned tile.
     *
     * @param tileset a position in {@link TileLayer#tilesets}
     * @param id the tile's number in that {@link Tileset}, from 0
     */
    public static Tile of(int tileset, int id) {
        return new Tile(Part.of(tileset, id));
    }

    /** A position in {@link TileLayer#tilesets}. */
    public int tileset() {
        return part.tileset();
    }

    /** Its number in the tileset. */
    public int id() {
        return part.id();
    }

    /** Whether it is mirrored left to right. */
    public boolean flipX() {
        return part.flipX();
    }

    /** Whether it is mirrored top to bottom. */
    public boolean flipY() {
        return part.flipY();
    }

    /** Whether its x and y axes are swapped, which with the other flips gives the quarter turns. */
    public boolean flipDiagonal() {
        return part.diagonal();
    }

    /** Degrees clockwise, from 0 to 359; a hexagon turns by multiples of 60. */
    public int rotation() {
        return part.rotation();
    }

    /** How far it is drawn to the right of its place. */
    public int offsetX() {
        return part.dx();
    }

    /** How far it is drawn below its place. */
    public int offsetY() {
        return part.dy();
    }

    /** From 0 to 1, in thousandths. */
    public float opacity() {
        return part.opacity() / (float) Part.SOLID;
    }

    /** This tile with these flips in place of its own. */
    public Tile withFlips(boolean x, boolean y, boolean diagonal) {
        return new Tile(new Part(tileset(), id(), x, y, diagonal, rotation(), offsetX(), offsetY(), part.opacity()));
    }

    /** This tile with this rotation in place of its own. */
    public Tile withRotation(int degrees) {
        return with(degrees, offsetX(), offsetY(), part.opacity());
    }

    /** This tile with this offset in place of its own. */
    public Tile withOffset(int x, int y) {
        return with(rotation(), x, y, part.opacity());
    }

    /** This tile with an opacity from 0 to 1 in place of its own. */
    public Tile withOpacity(float opacity) {
        return with(rotation(), offsetX(), offsetY(), Math.round(opacity * Part.SOLID));
    }

    private Tile with(int degrees, int x, int y, int thousandths) {
        return new Tile(new Part(tileset(), id(), flipX(), flipY(), flipDiagonal(), degrees, x, y, thousandths));
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof Tile tile && part.equals(tile.part);
    }

    @Override
    public int hashCode() {
        return part.hashCode();
    }

    /** As in a scene file, such as {@code 1:12hv}. */
    @Override
    public String toString() {
        return part.toString();
    }
}
