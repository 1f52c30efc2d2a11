package dev.espalier.editor.panels.viewport.render;

import java.nio.IntBuffer;
import java.util.ArrayList;
import java.util.List;
import javafx.scene.canvas.GraphicsContext;
import javafx.scene.image.PixelBuffer;
import javafx.scene.image.PixelFormat;
import javafx.scene.image.WritableImage;
import org.jspecify.annotations.Nullable;

/**
 * A pool of view-sized rasters, which are copied onto a canvas in draw order. The render thread reads each after the
 * pulse, and may still be doing so while the next picture is drawn, so two sets alternate.
 */
public final class ViewportRasterPool {
    private static final int SMALL_SHARE = 4;

    private record Sheet(PixelRaster raster, PixelBuffer<IntBuffer> buffer, WritableImage image) {}

    private List<Sheet> sheets = new ArrayList<>();
    private List<Sheet> onShow = new ArrayList<>();
    private @Nullable Sheet open;
    private int used;
    private int width;
    private int height;
    private double scale = 1;

    public void begin(ViewportCamera camera, double deviceScale) {
        int newWidth = Math.max(1, (int) Math.ceil(camera.width() * deviceScale));
        int newHeight = Math.max(1, (int) Math.ceil(camera.height() * deviceScale));
        if (newWidth != width || newHeight != height) {
            sheets.clear();
            onShow.clear();
        }
        List<Sheet> last = sheets;
        last.subList(Math.min(used + 1, last.size()), last.size()).clear();
        sheets = onShow;
        onShow = last;
        width = newWidth;
        height = newHeight;
        scale = deviceScale;
        used = 0;
    }

    /** How many whole ones have been taken since {@link #begin}. */
    int used() {
        return used;
    }

    boolean isOpen() {
        return open != null;
    }

    /** The raster being drawn on, or else an empty one. */
    public PixelRaster current() {
        if (open == null) {
            if (used == sheets.size()) {
                PixelRaster raster = new PixelRaster(width, height);
                PixelBuffer<IntBuffer> buffer = new PixelBuffer<>(
                        width, height, IntBuffer.wrap(raster.pixels()), PixelFormat.getIntArgbPreInstance());
                sheets.add(new Sheet(raster, buffer, new WritableImage(buffer)));
            }
            open = sheets.get(used++);
            open.raster.wipe();
        }
        return open.raster;
    }

    /** Puts the current raster, if there is one, on the canvas. */
    public void flush(GraphicsContext g) {
        Sheet sheet = open;
        open = null;
        if (sheet == null) {
            return;
        }
        PixelRaster.Part part = sheet.raster.drawn();
        g.setImageSmoothing(false);
        if ((long) part.width() * part.height() > (long) width * height / SMALL_SHARE) {
            sheet.buffer.updateBuffer(whole -> null);
            g.drawImage(sheet.image, 0, 0, width / scale, height / scale);
            return;
        }
        // A world of many small levels alternates layers and shapes, and each switch must not cost a whole view.
        used--;
        if (part.width() > 0) {
            WritableImage copy = new WritableImage(part.width(), part.height());
            copy.getPixelWriter()
                    .setPixels(
                            0,
                            0,
                            part.width(),
                            part.height(),
                            PixelFormat.getIntArgbPreInstance(),
                            sheet.raster.pixels(),
                            part.top() * width + part.left(),
                            width);
            g.drawImage(copy, part.left() / scale, part.top() / scale, part.width() / scale, part.height() / scale);
        }
    }
}
