package dev.espalier.inspector.internal.gdx.pixels;

import dev.espalier.reflect.internal.io.HeapBudget;
import java.nio.ByteBuffer;
import java.util.Arrays;

/**
 * Reads pixels that OpenGL has written, bottom row first, as rows of red, green and blue from the top. Alpha is
 * dropped: a window ignores it, and games leave any value there.
 */
final class RgbRows {
    final int width;
    final int height;

    private final ByteBuffer rgba;
    private final int sourceHeight;
    private final int factor;
    private final byte[] line;
    private final int[] sums;

    /** Each square of {@code factor} pixels a side becomes one, and a smaller rest at the edges is left out. */
    RgbRows(ByteBuffer rgba, int sourceWidth, int sourceHeight, int factor) {
        this.rgba = rgba;
        this.sourceHeight = sourceHeight;
        this.factor = Math.max(1, Math.min(factor, Math.min(sourceWidth, sourceHeight)));
        width = sourceWidth / this.factor;
        height = sourceHeight / this.factor;
        line = new byte[4 * sourceWidth];
        sums = new int[this.factor == 1 ? 0 : 3 * width];
    }

    void read(int y, byte[] into, int offset) {
        if (factor == 1) {
            load(y);
            for (int from = 0, to = offset; from < line.length; from += 4, to += 3) {
                into[to] = line[from];
                into[to + 1] = line[from + 1];
                into[to + 2] = line[from + 2];
            }
            return;
        }
        Arrays.fill(sums, 0);
        for (int row = 0; row < factor; row++) {
            load(y * factor + row);
            for (int to = 0, from = 0; to < sums.length; to += 3) {
                for (int end = from + 4 * factor; from < end; from += 4) {
                    sums[to] += line[from] & 0xff;
                    sums[to + 1] += line[from + 1] & 0xff;
                    sums[to + 2] += line[from + 2] & 0xff;
                }
            }
        }
        int count = factor * factor;
        for (int i = 0; i < sums.length; i++) {
            into[offset + i] = (byte) (sums[i] / count);
        }
    }

    private void load(int y) {
        rgba.get((sourceHeight - 1 - y) * line.length, line);
    }

    byte[] toArray() {
        HeapBudget.require(3L * width * height);
        byte[] all = new byte[3 * width * height];
        for (int y = 0; y < height; y++) {
            read(y, all, 3 * width * y);
        }
        return all;
    }
}
