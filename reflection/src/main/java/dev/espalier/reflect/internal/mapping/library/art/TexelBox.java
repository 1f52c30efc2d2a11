package dev.espalier.reflect.internal.mapping.library.art;

import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** A rectangle of a texture, in texels from the top left. It has no direction, so a flipped region has the same one. */
public record TexelBox(int x, int y, int width, int height) {
    private static final Pattern TEXT = Pattern.compile("(-?\\d{1,9}),(-?\\d{1,9}),(\\d{1,9}),(\\d{1,9})");

    /** The texels nearest to texture coordinates. */
    public static TexelBox of(double u, double v, double u2, double v2, int textureWidth, int textureHeight) {
        int left = (int) Math.round(Math.min(u, u2) * textureWidth);
        int top = (int) Math.round(Math.min(v, v2) * textureHeight);
        return new TexelBox(
                left,
                top,
                (int) Math.round(Math.max(u, u2) * textureWidth) - left,
                (int) Math.round(Math.max(v, v2) * textureHeight) - top);
    }

    /** Null unless the text is as {@link #toString} writes it. */
    public static @Nullable TexelBox parse(String text) {
        Matcher parts = TEXT.matcher(text);
        return parts.matches()
                ? new TexelBox(
                        Integer.parseInt(parts.group(1)),
                        Integer.parseInt(parts.group(2)),
                        Integer.parseInt(parts.group(3)),
                        Integer.parseInt(parts.group(4)))
                : null;
    }

    boolean contains(int texelX, int texelY) {
        return texelX >= x && texelX < x + width && texelY >= y && texelY < y + height;
    }

    long area() {
        return (long) width * height;
    }

    @Override
    public String toString() {
        return x + "," + y + "," + width + "," + height;
    }
}
