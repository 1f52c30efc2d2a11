package dev.espalier.editor.panels.viewport.render;

import dev.espalier.ecs.internal.level.geometry.Affine2D;
import java.util.Arrays;

/** A buffer of premultiplied pixels to draw on. Enlarged pictures keep sharp pixels, and neighbours leave no gaps. */
public final class PixelRaster {
    public static final int SOLID = 255;

    /** Makes two tiles' coordinates for one edge, which differ in their last bits, round the same way. */
    private static final double NUDGE = 0.001;

    private static final int FRACTION = 32;
    private static final double ONE = 1L << FRACTION;

    private final int[] pixels;
    private final int width;
    private final int height;
    private final int[] columns;
    private int clipLeft;
    private int clipTop;
    private int clipRight;
    private int clipBottom;
    private int drawnLeft = Integer.MAX_VALUE;
    private int drawnTop = Integer.MAX_VALUE;
    private int drawnRight;
    private int drawnBottom;

    /** A rectangle of pixels. */
    public record Part(int left, int top, int width, int height) {}

    public PixelRaster(int width, int height) {
        this.pixels = new int[width * height];
        this.columns = new int[width];
        this.width = width;
        this.height = height;
        this.clipRight = width;
        this.clipBottom = height;
    }

    public int[] pixels() {
        return pixels;
    }

    public int width() {
        return width;
    }

    public int height() {
        return height;
    }

    /** Empties a rectangle inside the raster, and keeps later pictures within it. */
    public void restart(int left, int top, int right, int bottom) {
        clipLeft = left;
        clipTop = top;
        clipRight = right;
        clipBottom = bottom;
        for (int y = top; y < bottom; y++) {
            Arrays.fill(pixels, y * width + left, y * width + right, 0);
        }
    }

    /** Holds all that was drawn since {@link #wipe}; it has no width if nothing was. */
    public Part drawn() {
        return drawnRight == 0
                ? new Part(0, 0, 0, 0)
                : new Part(drawnLeft, drawnTop, drawnRight - drawnLeft, drawnBottom - drawnTop);
    }

    /** Clears the raster, in time proportional to the area that was drawn on. */
    public void wipe() {
        Part part = drawn();
        restart(part.left, part.top, part.left + part.width, part.top + part.height);
        clipLeft = 0;
        clipTop = 0;
        clipRight = width;
        clipBottom = height;
        drawnLeft = Integer.MAX_VALUE;
        drawnTop = Integer.MAX_VALUE;
        drawnRight = 0;
        drawnBottom = 0;
    }

    void touch(int left, int top, int right, int bottom) {
        if (left < right && top < bottom) {
            drawnLeft = Math.min(drawnLeft, left);
            drawnTop = Math.min(drawnTop, top);
            drawnRight = Math.max(drawnRight, right);
            drawnBottom = Math.max(drawnBottom, bottom);
        }
    }

    /** The pixel edge nearest to a coordinate. */
    private static double edge(double coordinate) {
        return Math.floor(coordinate + 0.5 + NUDGE);
    }

    /** Draws a texture on the transformed unit square, with an opacity up to {@link #SOLID}. */
    public void draw(RasterTexture texture, Affine2D unit, int opacity) {
        if (unit.xy() == 0 && unit.yx() == 0) {
            upright(texture, unit.tx() + NUDGE, unit.ty() + NUDGE, unit.x(1, 1) + NUDGE, unit.y(1, 1) + NUDGE, opacity);
        } else if (unit.xx() == 0 && unit.yy() == 0) {
            double x = edge(unit.tx());
            double y = edge(unit.ty());
            turned(texture, new Affine2D(0, edge(unit.y(1, 1)) - y, edge(unit.x(1, 1)) - x, 0, x, y), opacity);
        } else {
            turned(texture, unit, opacity);
        }
    }

    /** Samples by the exact place, as the slanted edges of neighbouring diamonds would otherwise leave holes. */
    private void upright(RasterTexture whole, double x0, double y0, double x1, double y1, int opacity) {
        int left = Math.max(clipLeft, (int) Math.floor(Math.min(x0, x1) + 0.5));
        int right = Math.min(clipRight, (int) Math.floor(Math.max(x0, x1) + 0.5));
        int top = Math.max(clipTop, (int) Math.floor(Math.min(y0, y1) + 0.5));
        int bottom = Math.min(clipBottom, (int) Math.floor(Math.max(y0, y1) + 0.5));
        if (left >= right || top >= bottom) {
            return;
        }
        RasterTexture texture = whole.forSize(Math.abs(x1 - x0) - NUDGE, Math.abs(y1 - y0) - NUDGE);
        touch(left, top, right, bottom);
        double stepX = texture.width / (x1 - x0);
        double stepY = texture.height / (y1 - y0);
        for (int x = left; x < right; x++) {
            columns[x] = Math.min(texture.width - 1, (int) ((x + 0.5 - x0) * stepX));
        }
        int[] source = texture.pixels;
        boolean covers = texture.opaque && opacity == SOLID;
        int before = -1;
        for (int y = top; y < bottom; y++) {
            int from = Math.min(texture.height - 1, (int) ((y + 0.5 - y0) * stepY)) * texture.width;
            int row = y * width;
            if (covers && from == before) {
                System.arraycopy(pixels, row - width + left, pixels, row + left, right - left);
            } else if (covers) {
                for (int x = left; x < right; x++) {
                    pixels[row + x] = source[from + columns[x]];
                }
            } else {
                for (int x = left; x < right; x++) {
                    blend(row + x, source[from + columns[x]], opacity);
                }
            }
            before = from;
        }
    }

    private void turned(RasterTexture whole, Affine2D unit, int opacity) {
        Affine2D back = unit.inverse();
        if (!back.isFinite()) {
            return;
        }
        RasterTexture texture = whole.forSize(
                Math.sqrt(unit.xx() * unit.xx() + unit.yx() * unit.yx()),
                Math.sqrt(unit.xy() * unit.xy() + unit.yy() * unit.yy()));
        double halfWidth = (Math.abs(unit.xx()) + Math.abs(unit.xy())) / 2;
        double halfHeight = (Math.abs(unit.yx()) + Math.abs(unit.yy())) / 2;
        int left = Math.max(clipLeft, (int) edge(unit.x(0.5, 0.5) - halfWidth));
        int right = Math.min(clipRight, (int) edge(unit.x(0.5, 0.5) + halfWidth));
        int bottom = Math.min(clipBottom, (int) edge(unit.y(0.5, 0.5) + halfHeight));
        long stepU = (long) (back.xx() * texture.width * ONE);
        long stepV = (long) (back.yx() * texture.height * ONE);
        int top = Math.max(clipTop, (int) edge(unit.y(0.5, 0.5) - halfHeight));
        touch(left, top, right, bottom);
        for (int y = top; y < bottom; y++) {
            long u = (long) (back.x(left + 0.5, y + 0.5) * texture.width * ONE);
            long v = (long) (back.y(left + 0.5, y + 0.5) * texture.height * ONE);
            for (int x = left; x < right; x++) {
                int column = (int) (u >> FRACTION);
                int row = (int) (v >> FRACTION);
                if ((column | row) >= 0 && column < texture.width && row < texture.height) {
                    blend(y * width + x, texture.pixels[row * texture.width + column], opacity);
                }
                u += stepU;
                v += stepV;
            }
        }
    }

    /** Whether no pixel lets anything show through. */
    public boolean isOpaque() {
        int all = -1;
        for (int pixel : pixels) {
            all &= pixel;
        }
        return all >>> 24 == SOLID;
    }

    /** Draws another raster, pixel for pixel. One that is known to be opaque is only copied. */
    public void draw(PixelRaster other, int atX, int atY, boolean opaque) {
        int left = Math.max(clipLeft, atX);
        int count = Math.min(clipRight, atX + other.width) - left;
        int bottom = Math.min(clipBottom, atY + other.height);
        touch(left, Math.max(clipTop, atY), left + count, bottom);
        for (int y = Math.max(clipTop, atY); y < bottom && count > 0; y++) {
            int from = (y - atY) * other.width + left - atX;
            int to = y * width + left;
            if (opaque) {
                System.arraycopy(other.pixels, from, pixels, to, count);
            } else {
                for (int i = 0; i < count; i++) {
                    blend(to + i, other.pixels[from + i], SOLID);
                }
            }
        }
    }

    private void blend(int at, int pixel, int opacity) {
        int over = opacity == SOLID ? pixel : scaled(pixel, opacity);
        int alpha = over >>> 24;
        if (alpha == SOLID) {
            pixels[at] = over;
        } else if (alpha != 0) {
            pixels[at] = over + scaled(pixels[at], SOLID - alpha);
        }
    }

    /** Multiplies each channel by a fraction of 255. */
    public static int scaled(int pixel, int share) {
        int redBlue = (pixel & 0xff00ff) * share + 0x800080;
        int alphaGreen = (pixel >>> 8 & 0xff00ff) * share + 0x800080;
        return ((redBlue + (redBlue >>> 8 & 0xff00ff)) >>> 8 & 0xff00ff)
                | ((alphaGreen + (alphaGreen >>> 8 & 0xff00ff)) & 0xff00ff00);
    }
}
