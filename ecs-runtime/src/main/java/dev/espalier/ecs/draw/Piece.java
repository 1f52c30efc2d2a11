package dev.espalier.ecs.draw;

import dev.espalier.ecs.internal.level.effects.NineSliceCut;
import dev.espalier.ecs.internal.level.geometry.Affine2D;
import dev.espalier.ecs.level.NineSlice;
import java.util.List;

/**
 * One tile or sprite to draw: a rectangle of an image, and the place in the world of each of its points. The object is
 * used again for the next one, so copy what you keep.
 */
public final class Piece {
    /** A picture, and the transform that places its unit square. */
    record Look(
            String image,
            int x,
            int y,
            int width,
            int height,
            boolean flipX,
            boolean flipY,
            boolean diagonal,
            int color,
            int colorKey,
            long changesAt,
            Affine2D map,
            double middleY) {
        Look(
                String image,
                int x,
                int y,
                int width,
                int height,
                boolean flipX,
                boolean flipY,
                boolean diagonal,
                int color,
                int colorKey,
                long changesAt,
                Affine2D map) {
            this(image, x, y, width, height, flipX, flipY, diagonal, color, colorKey, changesAt, map, map.y(0.5, 0.5));
        }

        /** Its nine-slice parts, when it is drawn at some size before any transform. */
        List<Look> sliced(NineSlice slices, double drawnWidth, double drawnHeight) {
            return NineSliceCut.of(slices, width, height, drawnWidth, drawnHeight).stream()
                    .map(cut -> new Look(
                            image,
                            x + cut.x(),
                            y + cut.y(),
                            cut.width(),
                            cut.height(),
                            flipX,
                            flipY,
                            diagonal,
                            color,
                            colorKey,
                            changesAt,
                            map.times(cut.place()),
                            middleY))
                    .toList();
        }
    }

    private Look look;
    private double shiftX;
    private double shiftY;

    Piece(Look look) {
        this.look = look;
    }

    Piece set(Look next, double dx, double dy) {
        look = next;
        shiftX = dx;
        shiftY = dy;
        return this;
    }

    /** Whether any of it may lie in an area; false if it lies nowhere. */
    boolean touches(Area area) {
        Affine2D map = look.map;
        double x = x(0.5, 0.5);
        double y = y(0.5, 0.5);
        double halfWidth = (Math.abs(map.xx()) + Math.abs(map.xy())) / 2;
        double halfHeight = (Math.abs(map.yx()) + Math.abs(map.yy())) / 2;
        return x + halfWidth > area.left()
                && x - halfWidth < area.right()
                && y + halfHeight > area.top()
                && y - halfHeight < area.bottom();
    }

    /**
     * The image. From a {@link Scenery}, this is an absolute URI, or the path as written if the level was not loaded from
     * a file or a resource.
     */
    public String image() {
        return look.image;
    }

    /** The left edge of the rectangle, in the image's pixels. */
    public int sourceX() {
        return look.x;
    }

    /** The top edge of the rectangle, in the image's pixels. */
    public int sourceY() {
        return look.y;
    }

    /** In the image's pixels. */
    public int sourceWidth() {
        return look.width;
    }

    /** In the image's pixels. */
    public int sourceHeight() {
        return look.height;
    }

    /**
     * Where a point of the rectangle goes, with every flip, rotation and transform applied. {@code u, v} is 0, 0 at the
     * top left corner of the rectangle in its image, and 1, 1 at the bottom right.
     */
    public double x(double u, double v) {
        return look.map.x(u, v) + shiftX;
    }

    /** As {@link #x}. */
    public double y(double u, double v) {
        return look.map.y(u, v) + shiftY;
    }

    /**
     * Where the middle of the whole tile or sprite goes, of which this may be a nine-slice part. A view whose y axis
     * points up mirrors {@link #y} about it to keep the picture upright.
     */
    public double middleY() {
        return look.middleY + shiftY;
    }

    /** Whether it is mirrored left to right. {@link #x} and {@link #y} include this already. */
    public boolean flipX() {
        return look.flipX;
    }

    /** Whether it is mirrored top to bottom. {@link #x} and {@link #y} include this already. */
    public boolean flipY() {
        return look.flipY;
    }

    /** Whether its axes are swapped, before the other flips. {@link #x} and {@link #y} include this already. */
    public boolean flipDiagonal() {
        return look.diagonal;
    }

    /** The tint and the opacity as {@code 0xAARRGGBB}, not premultiplied. It multiplies each pixel. */
    public int color() {
        return look.color;
    }

    /** The colour of the image's pixels that are to be transparent, as {@code 0xffRRGGBB}; 0 if there is none. */
    public int colorKey() {
        return look.colorKey;
    }

    /** The time at which an animation shows its next frame here; {@link Long#MAX_VALUE} for a still picture. */
    public long changesAt() {
        return look.changesAt;
    }
}
