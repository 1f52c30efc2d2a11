package dev.espalier.editor.panels.viewport.render;

import dev.espalier.ecs.internal.inspect.picture.DrawBatch.Blending;
import org.jspecify.annotations.Nullable;

/** OpenGL's source and destination factors, by their constants, applied to a raster of premultiplied pixels. */
public record BlendFunction(int source, int destination) {

    private static final int DST_ALPHA = 0x304;
    private static final int ONE_MINUS_DST_COLOR = 0x307;

    private static final int OPAQUE = 0xff000000;

    public static final BlendFunction NORMAL = new BlendFunction(Blending.SRC_ALPHA, Blending.ONE_MINUS_SRC_ALPHA);
    public static final BlendFunction OFF = new BlendFunction(Blending.ONE, Blending.ZERO);

    /** Takes null for no blending. */
    public static BlendFunction of(@Nullable Blending blending) {
        return blending == null ? OFF : new BlendFunction(blending.source(), blending.destination());
    }

    boolean isNormal() {
        return source == Blending.SRC_ALPHA && destination == Blending.ONE_MINUS_SRC_ALPHA;
    }

    private boolean isOff() {
        return source == Blending.ONE && destination == Blending.ZERO;
    }

    /** Blends some colours over as many pixels. */
    void apply(int[] colors, int count, int[] pixels, int from) {
        if (isNormal()) {
            for (int i = 0; i < count; i++) {
                int color = colors[i];
                int alpha = color >>> 24;
                if (alpha == 255) {
                    pixels[from + i] = color;
                } else if (alpha != 0) {
                    pixels[from + i] = PixelRaster.scaled(color | OPAQUE, alpha)
                            + PixelRaster.scaled(pixels[from + i], 255 - alpha);
                }
            }
        } else if (isOff()) {
            for (int i = 0; i < count; i++) {
                pixels[from + i] = colors[i] | OPAQUE;
            }
        } else {
            for (int i = 0; i < count; i++) {
                pixels[from + i] = blend(colors[i], pixels[from + i]);
            }
        }
    }

    /** A window is opaque, but the raster is clear around it, so a result is at least as opaque as it is bright. */
    private int blend(int color, int below) {
        int alpha = color >>> 24;
        int covered = below >>> 24;
        if (destination == Blending.ONE_MINUS_SRC_ALPHA) {
            covered += (255 - covered) * alpha / 255;
        }
        int result = 0;
        for (int shift = 0; shift < 24; shift += 8) {
            int over = color >> shift & 0xff;
            int under = below >> shift & 0xff;
            int sum = over * factor(source, over, alpha, under) + under * factor(destination, over, alpha, under);
            int channel = Math.min(255, (sum + 127) / 255);
            covered = Math.max(covered, channel);
            result |= channel << shift;
        }
        return covered << 24 | result;
    }

    private static int factor(int constant, int over, int alpha, int under) {
        return switch (constant) {
            case Blending.ONE, DST_ALPHA -> 255;
            case Blending.SRC_COLOR -> over;
            case Blending.ONE_MINUS_SRC_COLOR -> 255 - over;
            case Blending.SRC_ALPHA -> alpha;
            case Blending.ONE_MINUS_SRC_ALPHA -> 255 - alpha;
            case Blending.DST_COLOR -> under;
            case ONE_MINUS_DST_COLOR -> 255 - under;
            default -> 0;
        };
    }
}
