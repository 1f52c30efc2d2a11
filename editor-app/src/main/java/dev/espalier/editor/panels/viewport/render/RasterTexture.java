package dev.espalier.editor.panels.viewport.render;

import javafx.scene.image.Image;
import javafx.scene.image.PixelFormat;
import org.jspecify.annotations.Nullable;

/** A picture as premultiplied pixels, with smaller versions of itself that are made when first needed. */
public final class RasterTexture {
    final int[] pixels;
    final int width;
    final int height;
    final boolean opaque;
    private @Nullable RasterTexture half;

    /** Takes ownership of the array. */
    public RasterTexture(int[] pixels, int width, int height) {
        this.pixels = pixels;
        this.width = width;
        this.height = height;
        int all = -1;
        for (int pixel : pixels) {
            all &= pixel;
        }
        this.opaque = all >>> 24 == 0xff;
    }

    public static RasterTexture of(Image image) {
        int width = (int) image.getWidth();
        int height = (int) image.getHeight();
        int[] pixels = new int[width * height];
        image.getPixelReader().getPixels(0, 0, width, height, PixelFormat.getIntArgbPreInstance(), pixels, 0, width);
        return new RasterTexture(pixels, width, height);
    }

    /** The smallest version that still has as many pixels as it is drawn at. */
    RasterTexture forSize(double across, double down) {
        RasterTexture level = this;
        while (level.width * level.height > 1
                && Math.ceil(level.width / 2.0) >= across
                && Math.ceil(level.height / 2.0) >= down) {
            level = level.half();
        }
        return level;
    }

    /** One pixel of its average colour, with its opacity multiplied by up to this factor. */
    public RasterTexture average(double boost) {
        int pixel = forSize(1, 1).pixels[0];
        double factor = Math.min(boost, 255.0 / Math.max(1, pixel >>> 24));
        int boosted = 0;
        for (int shift = 0; shift < Integer.SIZE; shift += Byte.SIZE) {
            boosted |= (int) Math.min(255, Math.round((pixel >>> shift & 0xff) * factor)) << shift;
        }
        return new RasterTexture(new int[] {boosted}, 1, 1);
    }

    private RasterTexture half() {
        if (half == null) {
            int across = (width + 1) / 2;
            int[] small = new int[across * ((height + 1) / 2)];
            for (int at = 0; at < small.length; at++) {
                int redBlue = 0;
                int alphaGreen = 0;
                for (int corner = 0; corner < 4; corner++) {
                    int x = Math.min(width - 1, at % across * 2 + (corner & 1));
                    int y = Math.min(height - 1, at / across * 2 + (corner >> 1));
                    redBlue += pixels[y * width + x] & 0xff00ff;
                    alphaGreen += pixels[y * width + x] >>> 8 & 0xff00ff;
                }
                small[at] = (redBlue >> 2 & 0xff00ff) | (alphaGreen >> 2 & 0xff00ff) << 8;
            }
            half = new RasterTexture(small, across, (height + 1) / 2);
        }
        return half;
    }
}
