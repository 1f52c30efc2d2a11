package dev.espalier.editor.panels.viewport.render;

import java.util.Arrays;

/**
 * Draws textured, tinted and blended triangles and quads on a raster by OpenGL's rules: a pixel is drawn if its centre
 * is inside, so shapes that share an edge leave no gap and do not overlap. It allocates nothing.
 */
public final class PolygonRasterizer {

    private static final int FRACTION = 32;
    private static final double ONE = 1L << FRACTION;
    private static final long HALF = 1L << (FRACTION - 1);

    /** Corners are rounded to this part of a pixel, so that two tiles' numbers for one edge become equal. */
    private static final double SUBPIXELS = 256;

    /** The part of a texel by which a region's float coordinates may miss its edge. */
    private static final double TEXEL_ERROR = 0.02;

    private final PixelRaster raster;
    private final int[] span;
    private final double[] xs = new double[4];
    private final double[] ys = new double[4];
    private final double[] us = new double[4];
    private final double[] vs = new double[4];
    private final int[] colors = new int[4];

    /** For each slanted or upright edge: its least y, its greatest y, x at the former, and the slope. */
    private final double[] edges = new double[16];

    private SampledTexture texture = SampledTexture.WHITE;
    private BlendFunction blend = BlendFunction.NORMAL;
    private boolean smoothsSmaller;
    private int clipLeft;
    private int clipTop;
    private int clipRight;
    private int clipBottom;
    private int firstColumn;
    private int lastColumn;
    private int firstRow;
    private int lastRow;

    public PolygonRasterizer(PixelRaster raster) {
        this.raster = raster;
        span = new int[raster.width()];
        clipRight = raster.width();
        clipBottom = raster.height();
    }

    /** With {@code smoothsSmaller}, even a sharp texture is mixed where it has more texels than pixels. */
    public void use(SampledTexture newTexture, BlendFunction newBlend, boolean newSmoothsSmaller) {
        texture = newTexture;
        blend = newBlend;
        smoothsSmaller = newSmoothsSmaller;
    }

    /** Keeps what follows within a rectangle of the raster, which may be larger than the raster. */
    public void clip(BoundingRect box) {
        clipLeft = Math.max(0, firstCentre(box.left()));
        clipTop = Math.max(0, firstCentre(box.top()));
        clipRight = Math.min(raster.width(), firstCentre(box.right()));
        clipBottom = Math.min(raster.height(), firstCentre(box.bottom()));
    }

    private static int firstCentre(double coordinate) {
        return (int) Math.ceil(coordinate - 0.5);
    }

    /** Sets one of four corners: its place in pixels, its texture coordinates, and its ARGB tint. */
    public void corner(int index, double x, double y, double u, double v, int color) {
        xs[index] = Math.rint(x * SUBPIXELS) / SUBPIXELS;
        ys[index] = Math.rint(y * SUBPIXELS) / SUBPIXELS;
        us[index] = u * texture.width();
        vs[index] = v * texture.height();
        colors[index] = color;
    }

    /** Draws the first so many corners: a point or a line, one pixel wide, or a triangle, or a quad. */
    public void draw(int corners) {
        if (corners == 4) {
            quad();
        } else if (corners == 3) {
            findRegion(3);
            polygon(0, 1, 2, false);
        } else {
            if (corners == 1) {
                xs[1] = xs[0] + 0.5;
                xs[0] -= 0.5;
                ys[1] = ys[0];
                us[1] = us[0];
                vs[1] = vs[0];
                colors[1] = colors[0];
            }
            line();
        }
    }

    /** Draws the four corners, as the triangles 0 1 2 and 2 3 0. */
    private void quad() {
        findRegion(4);
        if (isParallelogram(xs, 0.05)
                && isParallelogram(ys, 0.05)
                && isParallelogram(us, TEXEL_ERROR)
                && isParallelogram(vs, TEXEL_ERROR)
                && colors[0] == colors[1]
                && colors[0] == colors[2]
                && colors[0] == colors[3]) {
            polygon(0, 1, 2, true);
        } else {
            polygon(0, 1, 2, false);
            polygon(2, 3, 0, false);
        }
    }

    /** Draws a line, one pixel wide, between the first two corners. */
    private void line() {
        boolean flat = Math.abs(xs[1] - xs[0]) >= Math.abs(ys[1] - ys[0]);
        double[] across = flat ? ys : xs;
        double[] along = flat ? xs : ys;
        for (int end = 0; end < 2; end++) {
            along[3 - end] = along[end];
            across[3 - end] = across[end] + 0.5;
            across[end] -= 0.5;
            us[3 - end] = us[end];
            vs[3 - end] = vs[end];
            colors[3 - end] = colors[end];
        }
        quad();
    }

    private static boolean isParallelogram(double[] values, double tolerance) {
        return Math.abs(values[0] + values[2] - values[1] - values[3]) <= tolerance;
    }

    /** Finds the texels that the corners enclose. Reading no others keeps an atlas's neighbours out at any zoom. */
    private void findRegion(int count) {
        double leastU = us[0];
        double mostU = us[0];
        double leastV = vs[0];
        double mostV = vs[0];
        for (int i = 1; i < count; i++) {
            leastU = us[i] < leastU ? us[i] : leastU;
            mostU = us[i] > mostU ? us[i] : mostU;
            leastV = vs[i] < leastV ? vs[i] : leastV;
            mostV = vs[i] > mostV ? vs[i] : mostV;
        }
        firstColumn = (int) Math.floor(leastU + TEXEL_ERROR);
        lastColumn = Math.max(firstColumn, (int) Math.floor(mostU - TEXEL_ERROR));
        firstRow = (int) Math.floor(leastV + TEXEL_ERROR);
        lastRow = Math.max(firstRow, (int) Math.floor(mostV - TEXEL_ERROR));
    }

    /** Draws the triangle of three corners, or with {@code whole} all four corners in that triangle's plane. */
    private void polygon(int a, int b, int c, boolean whole) {
        double abX = xs[b] - xs[a];
        double abY = ys[b] - ys[a];
        double acX = xs[c] - xs[a];
        double acY = ys[c] - ys[a];
        double area = abX * acY - acX * abY;
        if (area == 0 || !Double.isFinite(area)) {
            return;
        }
        int end = addEdge(addEdge(0, a, b), b, c);
        end = whole ? addEdge(addEdge(end, c, 3), 3, a) : addEdge(end, c, a);
        double least = edges[0];
        double most = edges[1];
        for (int e = 4; e < end; e += 4) {
            least = edges[e] < least ? edges[e] : least;
            most = edges[e + 1] > most ? edges[e + 1] : most;
        }
        // How the weights of b and c change with x and with y.
        double bByX = acY / area;
        double bByY = -acX / area;
        double cByX = -abY / area;
        double cByY = abX / area;
        double uByX = (us[b] - us[a]) * bByX + (us[c] - us[a]) * cByX;
        double uByY = (us[b] - us[a]) * bByY + (us[c] - us[a]) * cByY;
        double vByX = (vs[b] - vs[a]) * bByX + (vs[c] - vs[a]) * cByX;
        double vByY = (vs[b] - vs[a]) * bByY + (vs[c] - vs[a]) * cByY;
        boolean oneTexel = firstColumn == lastColumn && firstRow == lastRow;
        boolean mixed = texture.linear() || (smoothsSmaller && uByX * uByX + vByX * vByX > 1.05);
        boolean oneColor = colors[a] == colors[b] && colors[a] == colors[c];
        long stepU = (long) (uByX * ONE);
        long stepV = (long) (vByX * ONE);
        int top = Math.max(clipTop, firstCentre(least));
        int bottom = Math.min(clipBottom, firstCentre(most));
        int drawnLeft = Integer.MAX_VALUE;
        int drawnRight = 0;
        for (int y = top; y < bottom; y++) {
            double from = Double.POSITIVE_INFINITY;
            double to = Double.NEGATIVE_INFINITY;
            for (int e = 0; e < end; e += 4) {
                if (edges[e] <= y + 0.5 && y + 0.5 < edges[e + 1]) {
                    double x = edges[e + 2] + (y + 0.5 - edges[e]) * edges[e + 3];
                    from = x < from ? x : from;
                    to = x > to ? x : to;
                }
            }
            int left = Math.max(clipLeft, firstCentre(from));
            int right = Math.min(clipRight, firstCentre(to));
            if (left >= right) {
                continue;
            }
            int count = right - left;
            double dx = left + 0.5 - xs[a];
            double dy = y + 0.5 - ys[a];
            long u = (long) ((us[a] + uByX * dx + uByY * dy) * ONE);
            long v = (long) ((vs[a] + vByX * dx + vByY * dy) * ONE);
            if (oneTexel) {
                Arrays.fill(span, 0, count, texture.texel(firstColumn, firstRow));
            } else if (mixed) {
                sampleMixed(count, u - HALF, v - HALF, stepU, stepV);
            } else {
                sampleNearest(count, u, v, stepU, stepV);
            }
            if (!oneColor) {
                shade(count, a, b, c, bByX * dx + bByY * dy, bByX, cByX * dx + cByY * dy, cByX);
            } else if (colors[a] != -1) {
                tint(count, colors[a]);
            }
            blend.apply(span, count, raster.pixels(), y * raster.width() + left);
            drawnLeft = Math.min(drawnLeft, left);
            drawnRight = Math.max(drawnRight, right);
        }
        raster.touch(drawnLeft, top, drawnRight, bottom);
    }

    /** Stores an edge from its upper end, so that both shapes beside it work out the same numbers. */
    private int addEdge(int at, int from, int to) {
        if (ys[from] == ys[to]) {
            return at;
        }
        int upper = ys[from] < ys[to] ? from : to;
        int lower = from + to - upper;
        edges[at] = ys[upper];
        edges[at + 1] = ys[lower];
        edges[at + 2] = xs[upper];
        edges[at + 3] = (xs[lower] - xs[upper]) / (ys[lower] - ys[upper]);
        return at + 4;
    }

    private boolean isInTexture() {
        return firstColumn >= 0 && firstRow >= 0 && lastColumn < texture.width() && lastRow < texture.height();
    }

    private int column(long u) {
        return Math.max(firstColumn, Math.min(lastColumn, (int) (u >> FRACTION)));
    }

    private int row(long v) {
        return Math.max(firstRow, Math.min(lastRow, (int) (v >> FRACTION)));
    }

    private void sampleNearest(int count, long u, long v, long stepU, long stepV) {
        int[] texels = texture.pixels();
        int width = texture.width();
        if (!isInTexture()) {
            for (int i = 0; i < count; i++) {
                span[i] = texture.texel(column(u + i * stepU), row(v + i * stepV));
            }
        } else if (stepV == 0) {
            int start = row(v) * width;
            for (int i = 0; i < count; i++) {
                span[i] = texels[start + column(u + i * stepU)];
            }
        } else {
            for (int i = 0; i < count; i++) {
                span[i] = texels[row(v + i * stepV) * width + column(u + i * stepU)];
            }
        }
    }

    private void sampleMixed(int count, long startU, long startV, long stepU, long stepV) {
        int[] texels = texture.pixels();
        int width = texture.width();
        boolean wraps = !isInTexture();
        for (int i = 0; i < count; i++) {
            long u = startU + i * stepU;
            long v = startV + i * stepV;
            int left = column(u);
            int right = column(u + 2 * HALF);
            int upper = row(v);
            int lower = row(v + 2 * HALF);
            if (wraps) {
                left = texture.column(left);
                right = texture.column(right);
                upper = texture.row(upper);
                lower = texture.row(lower);
            }
            int across = (int) (u >> (FRACTION - 8)) & 0xff;
            span[i] = mix(
                    mix(texels[upper * width + left], texels[upper * width + right], across),
                    mix(texels[lower * width + left], texels[lower * width + right], across),
                    (int) (v >> (FRACTION - 8)) & 0xff);
        }
    }

    /** Goes so many 256ths from one texel to another. */
    private int mix(int first, int second, int share) {
        if (first == second) {
            return first;
        }
        int from = first;
        int to = second;
        if (!texture.linear() && blend.isNormal()) {
            // The game never shows the colour of this texture's clear texels, so it must not darken the edges.
            from = first >>> 24 == 0 ? second & 0xffffff : first;
            to = second >>> 24 == 0 ? first & 0xffffff : second;
        }
        int redBlue = (from & 0xff00ff) * (256 - share) + (to & 0xff00ff) * share + 0x800080;
        int alphaGreen = (from >>> 8 & 0xff00ff) * (256 - share) + (to >>> 8 & 0xff00ff) * share + 0x800080;
        return (redBlue >>> 8 & 0xff00ff) | (alphaGreen & 0xff00ff00);
    }

    private void tint(int count, int color) {
        for (int i = 0; i < count; i++) {
            span[i] = multiplied(span[i], color);
        }
    }

    private void shade(int count, int a, int b, int c, double atB, double stepB, double atC, double stepC) {
        for (int i = 0; i < count; i++) {
            span[i] = multiplied(span[i], between(colors[a], colors[b], colors[c], atB + i * stepB, atC + i * stepC));
        }
    }

    /** The colour at a point of a triangle, by the weights of its second and third corners. */
    private static int between(int first, int second, int third, double ofSecond, double ofThird) {
        int color = 0;
        for (int shift = 0; shift < Integer.SIZE; shift += Byte.SIZE) {
            int base = first >>> shift & 0xff;
            double channel =
                    base + ((second >>> shift & 0xff) - base) * ofSecond + ((third >>> shift & 0xff) - base) * ofThird;
            color |= Math.max(0, Math.min(255, (int) (channel + 0.5))) << shift;
        }
        return color;
    }

    /** Multiplies two colours channel by channel. */
    public static int multiplied(int first, int second) {
        return product(first, second, 24)
                | product(first, second, 16)
                | product(first, second, 8)
                | product(first, second, 0);
    }

    private static int product(int first, int second, int shift) {
        return (((first >>> shift & 0xff) * ((second >>> shift & 0xff) + 1)) >> 8) << shift;
    }
}
