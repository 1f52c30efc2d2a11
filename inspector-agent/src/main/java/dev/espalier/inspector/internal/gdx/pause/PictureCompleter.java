package dev.espalier.inspector.internal.gdx.pause;

import com.badlogic.gdx.Gdx;
import com.badlogic.gdx.Graphics;
import com.badlogic.gdx.graphics.GL20;
import com.badlogic.gdx.utils.BufferUtils;
import java.nio.ByteBuffer;
import java.nio.IntBuffer;
import org.jspecify.annotations.Nullable;

/**
 * Completes the frames of a pause, in which only a part of the game draws. The first such frame is the baseline. Wherever
 * a later one still equals it, the window shows the last whole frame instead, so nothing is missing and edits appear.
 * Use it with the window's OpenGL context current, before the buffers are swapped.
 */
public final class PictureCompleter {
    private final FrozenPicture result = new FrozenPicture();
    private @Nullable ByteBuffer pixels;
    private int[] whole = {};
    private int[] baseline = {};
    private int width;
    private int height;
    private boolean lacksNothing;

    /** Whether it has a whole frame. */
    public boolean isStarted() {
        return pixels != null;
    }

    /** Takes what the window holds as the last whole frame. */
    public void start(Graphics window) {
        release();
        if (FrozenPicture.hasPixels(window)) {
            width = window.getBackBufferWidth();
            height = window.getBackBufferHeight();
            pixels = BufferUtils.newUnsafeByteBuffer(width * height * Integer.BYTES);
            whole = copyOf(read(pixels));
            result.load(width, height, pixels);
        }
    }

    /** Adds what is missing to the partial frame that the window holds. */
    public void complete(Graphics window) {
        ByteBuffer buffer = pixels;
        if (buffer == null || lacksNothing) {
            return;
        }
        // After a resize the frames cannot be compared, and the last result is stretched.
        if (width == window.getBackBufferWidth() && height == window.getBackBufferHeight()) {
            IntBuffer partial = read(buffer);
            if (baseline.length == 0) {
                baseline = copyOf(partial);
                lacksNothing = partial.equals(IntBuffer.wrap(whole));
            }
            for (int i = 0; i < whole.length; i++) {
                if (partial.get(i) == baseline[i]) {
                    partial.put(i, whole[i]);
                }
            }
            result.load(width, height, buffer);
        }
        result.paint(window);
    }

    /** Frees what it holds. It can be started again. */
    public void release() {
        if (pixels != null) {
            BufferUtils.disposeUnsafeByteBuffer(pixels);
            pixels = null;
            whole = new int[0];
            baseline = whole;
            lacksNothing = false;
            result.release();
        }
    }

    private IntBuffer read(ByteBuffer into) {
        // A row of whole ints needs no padding, whatever the game's packing is up to 4.
        Gdx.gl20.glReadPixels(0, 0, width, height, GL20.GL_RGBA, GL20.GL_UNSIGNED_BYTE, into);
        return into.asIntBuffer();
    }

    private static int[] copyOf(IntBuffer frame) {
        int[] copy = new int[frame.remaining()];
        frame.get(0, copy);
        return copy;
    }
}
