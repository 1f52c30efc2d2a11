package dev.espalier.editor.panels.viewport.render;

import dev.espalier.ecs.internal.inspect.picture.DrawnTexture.Wrap;

/**
 * A game's texture, and how the game reads it.
 *
 * @param pixels ARGB as OpenGL holds them, so not premultiplied unless the game did that; the first row is at v = 0
 * @param linear whether neighbouring texels are mixed
 */
@SuppressWarnings("ArrayRecordComponent") // The pixels are shared, and never compared.
public record SampledTexture(int[] pixels, int width, int height, Wrap wrapU, Wrap wrapV, boolean linear) {

    /** What a shape with no texture is drawn with. */
    public static final SampledTexture WHITE = plain(-1);

    public static SampledTexture plain(int color) {
        return new SampledTexture(new int[] {color}, 1, 1, Wrap.CLAMP, Wrap.CLAMP, false);
    }

    /** The texel that shows at a column and a row, which may lie beyond the edges. */
    public int texel(int column, int row) {
        return pixels[row(row) * width + column(column)];
    }

    int column(int column) {
        return column >= 0 && column < width ? column : wrapU.texel((column + 0.5) / width, width);
    }

    int row(int row) {
        return row >= 0 && row < height ? row : wrapV.texel((row + 0.5) / height, height);
    }
}
