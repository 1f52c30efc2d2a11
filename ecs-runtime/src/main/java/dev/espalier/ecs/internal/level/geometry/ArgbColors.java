package dev.espalier.ecs.internal.level.geometry;

import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Colours as {@code 0xAARRGGBB}, not premultiplied. */
public final class ArgbColors {
    public static final int WHITE = 0xffffffff;

    private static final int MAGENTA = 0xffff00ff;
    private static final Pattern HEX = Pattern.compile("#(\\p{XDigit}{3,4}|\\p{XDigit}{6}|\\p{XDigit}{8})");

    private ArgbColors() {}

    /**
     * Reads {@code #rrggbb[aa]} or {@code #rgb[a]}. No text gives white. Invalid text gives magenta, so that it is
     * noticed.
     */
    public static int parse(@Nullable String text) {
        if (text == null || text.isEmpty() || text.equals("#ffffff")) {
            return WHITE;
        }
        if (!HEX.matcher(text).matches()) {
            return MAGENTA;
        }
        String digits =
                text.length() > 5 ? text.substring(1) : text.substring(1).replaceAll("\\w", "$0$0");
        int bits = Integer.parseUnsignedInt(digits, 16);
        return digits.length() == 6 ? 0xff000000 | bits : Integer.rotateRight(bits, 8);
    }

    public static int faded(int argb, double opacity) {
        return (int) Math.round((argb >>> 24) * Math.max(0, Math.min(1, opacity))) << 24 | (argb & 0xffffff);
    }
}
