package dev.espalier.editor.panels.viewport.render;

import dev.espalier.ecs.internal.inspect.viewport.PositionDots;
import dev.espalier.ecs.internal.level.geometry.Affine2D;
import java.nio.IntBuffer;
import java.util.Arrays;
import javafx.scene.Node;
import javafx.scene.image.ImageView;
import javafx.scene.image.PixelBuffer;
import javafx.scene.image.PixelFormat;
import javafx.scene.image.WritableImage;
import org.jspecify.annotations.Nullable;

/** Draws points straight into pixels, when there are so many that a canvas would take many frames. */
public final class PointPixelLayer {
    private record Sheet(PixelBuffer<IntBuffer> buffer, WritableImage image) {}

    private final ImageView view = new ImageView();
    private @Nullable Sheet sheet;

    /** The picture before, which the render thread may still be reading. */
    private @Nullable Sheet previous;

    private int[] pixels = {};
    private int width;
    private int height;
    private double scale = 1;
    private boolean used;

    public PointPixelLayer() {
        view.setSmooth(false);
        view.setVisible(false);
    }

    public Node node() {
        return view;
    }

    /** Starts a picture of this size, with this many device pixels to one of the view's. */
    public void begin(ViewportCamera camera, double deviceScale) {
        int newWidth = Math.max(1, (int) Math.ceil(camera.width() * deviceScale));
        int newHeight = Math.max(1, (int) Math.ceil(camera.height() * deviceScale));
        if (newWidth != width || newHeight != height) {
            sheet = null;
            previous = null;
        }
        width = newWidth;
        height = newHeight;
        scale = deviceScale;
        used = false;
    }

    /** The side of a point, in device pixels, that keeps this many apart. */
    int sideFor(int count) {
        double room = (double) width * height / count;
        return (int) Math.max(1, Math.min(3 * scale, Math.sqrt(room) / 2.2));
    }

    /** Sets a square to a premultiplied colour, or to another where something is drawn already. */
    public void plot(double x, double y, int side, int color, int crowded) {
        if (!used) {
            clear();
        }
        int left = (int) Math.floor(x * scale) - side / 2;
        int top = (int) Math.floor(y * scale) - side / 2;
        square(left, top, side, color, crowded);
    }

    /** As {@link #plot} of every dot. */
    void plotAll(PositionDots dots, ViewportCamera camera, int side, int color, int crowded) {
        if (!used) {
            clear();
        }
        Affine2D toScreen = camera.toScreen();
        double zoomX = toScreen.xx() * scale;
        double zoomY = toScreen.yy() * scale;
        // Counted from a square that just misses the picture, so that a cast rounds down.
        double left = toScreen.tx() * scale - Math.floorDiv(side, 2) + side;
        double top = toScreen.ty() * scale - Math.floorDiv(side, 2) + side;
        double across = width + side;
        double down = height + side;
        for (int i = 0, count = dots.size(); i < count; i++) {
            double x = dots.x(i) * zoomX + left;
            double y = dots.y(i) * zoomY + top;
            if (x >= 1 && x < across && y >= 1 && y < down) {
                if (side == 1) {
                    mark(((int) y - 1) * width + (int) x - 1, color, crowded);
                } else {
                    square((int) x - side, (int) y - side, side, color, crowded);
                }
            }
        }
    }

    private void square(int left, int top, int side, int color, int crowded) {
        int right = Math.min(width, left + side);
        int bottom = Math.min(height, top + side);
        for (int row = Math.max(0, top); row < bottom; row++) {
            for (int at = row * width + Math.max(0, left); at < row * width + right; at++) {
                mark(at, color, crowded);
            }
        }
    }

    /** This has no branch, since with many points the processor would often mispredict it. */
    private void mark(int at, int color, int crowded) {
        int drawn = (pixels[at] | -pixels[at]) >> 31;
        pixels[at] = (crowded & drawn) | (color & ~drawn);
    }

    private void clear() {
        used = true;
        Sheet free = previous;
        if (free == null) {
            pixels = new int[width * height];
            PixelBuffer<IntBuffer> buffer =
                    new PixelBuffer<>(width, height, IntBuffer.wrap(pixels), PixelFormat.getIntArgbPreInstance());
            free = new Sheet(buffer, new WritableImage(buffer));
        } else {
            pixels = free.buffer.getBuffer().array();
            Arrays.fill(pixels, 0);
        }
        previous = sheet;
        sheet = free;
        view.setImage(free.image);
        view.setFitWidth(width / scale);
        view.setFitHeight(height / scale);
    }

    public void end() {
        view.setVisible(used);
        if (used && sheet != null) {
            sheet.buffer.updateBuffer(whole -> null);
        }
    }
}
