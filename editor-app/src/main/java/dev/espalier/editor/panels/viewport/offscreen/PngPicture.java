package dev.espalier.editor.panels.viewport.offscreen;

import dev.espalier.ecs.error.EcsException;
import dev.espalier.inspector.internal.gdx.pixels.PngEncoder;
import dev.espalier.reflect.internal.io.ResourceLimit;
import java.nio.ByteBuffer;
import java.util.Locale;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;

/** An encoded image. */
@SuppressWarnings("ArrayRecordComponent") // Bulk data that is handed over, never compared.
public record PngPicture(int width, int height, byte[] bytes) {
    private static final int MAX_SIDE = 1 << 20;

    /** Gives the premultiplied pixels of each row in turn, from the top. */
    interface Rows {
        void read(int y, int[] into);
    }

    /** Refuses a size that is over the limits. */
    static void checkSize(double width, double height) {
        String subject = String.format(Locale.ROOT, "the picture, at %.0f × %.0f,", width, height);
        if (width * height > ResourceLimit.IMAGE_PIXELS.value()) {
            throw new EcsException(
                    EcsException.Reason.TOO_LARGE,
                    ResourceLimit.IMAGE_PIXELS.refusal(subject) + ", or use a smaller --scale");
        }
        if (!(width <= MAX_SIDE && height <= MAX_SIDE)) {
            throw new EcsException(
                    EcsException.Reason.TOO_LARGE,
                    subject + " is over " + MAX_SIDE + " pixels long; use a smaller --scale");
        }
    }

    static PngPicture of(int width, int height, Rows rows) {
        int[] row = new int[width];
        PngEncoder.RowSource source = (y, into, offset) -> {
            rows.read(y, row);
            for (int x = 0; x < row.length; x++) {
                int pixel = row[x];
                row[x] = pixel >> 24 == -1 ? pixel << 8 | 0xff : pixel == 0 ? 0 : rgba(pixel);
            }
            ByteBuffer.wrap(into, offset, 4 * width).asIntBuffer().put(row);
        };
        ExecutorService workers =
                Executors.newFixedThreadPool(Runtime.getRuntime().availableProcessors());
        try {
            return new PngPicture(width, height, PngEncoder.encodeRgba(width, height, source, workers));
        } finally {
            workers.shutdownNow();
        }
    }

    private static int rgba(int premultiplied) {
        int alpha = premultiplied >>> 24;
        int straight = alpha;
        for (int shift = 0; shift < 24 && alpha > 0; shift += Byte.SIZE) {
            straight |= Math.min(0xff, ((premultiplied >>> shift & 0xff) * 0xff + alpha / 2) / alpha) << (shift + 8);
        }
        return straight;
    }
}
