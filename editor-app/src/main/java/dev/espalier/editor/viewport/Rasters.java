package dev.espalier.editor.viewport;

import dev.espalier.editor.raster.Raster;
import java.nio.IntBuffer;
import java.util.ArrayList;
import java.util.List;
import javafx.scene.canvas.GraphicsContext;
import javafx.scene.image.PixelBuffer;
import javafx.scene.image.PixelFormat;
import javafx.scene.image.WritableImage;
import org.jspecify.annotations.Nullable;

/** Rasters the size of the view, which go onto a canvas in their turn. A canvas reads each only after the pulse. */
final class Rasters {
    private record Sheet(Raster raster, PixelBuffer<IntBuffer> buffer, WritableImage image) {}

    private final List<Sheet> sheets = new ArrayList<>();
    private @Nullable Sheet open;
    private int used;
    private int width;
    private int height;
    private double scale = 1;

    void begin(Camera camera, double deviceScale) {
        int newWidth = Math.max(1, (int) Math.ceil(camera.width() * deviceScale));
        int newHeight = Math.max(1, (int) Math.ceil(camera.height() * deviceScale));
        sheets.subList(newWidth == width && newHeight == height ? used : 0, sheets.size())
                .clear();
        width = newWidth;
        height = newHeight;
        scale = deviceScale;
        used = 0;
    }

    /** How many have been started since {@link #begin}. */
    int used() {
        return used;
    }

    boolean isOpen() {
        return open != null;
    }

    /** The raster being drawn on, or else an empty one. */
    Raster current() {
        if (open == null) {
            if (used == sheets.size()) {
                Raster raster = new Raster(width, height);
                PixelBuffer<IntBuffer> buffer = new PixelBuffer<>(
                        width, height, IntBuffer.wrap(raster.pixels()), PixelFormat.getIntArgbPreInstance());
                sheets.add(new Sheet(raster, buffer, new WritableImage(buffer)));
            }
            open = sheets.get(used++);
            open.raster.restart(0, 0, width, height);
        }
        return open.raster;
    }

    /** Puts the current raster, if there is one, on the canvas. */
    void flush(GraphicsContext g) {
        if (open != null) {
            open.buffer.updateBuffer(whole -> null);
            g.setImageSmoothing(false);
            g.drawImage(open.image, 0, 0, width / scale, height / scale);
            open = null;
        }
    }
}
