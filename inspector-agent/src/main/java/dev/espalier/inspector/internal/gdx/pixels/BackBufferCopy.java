package dev.espalier.inspector.internal.gdx.pixels;

import com.badlogic.gdx.Gdx;
import com.badlogic.gdx.Graphics;
import com.badlogic.gdx.graphics.GL20;
import com.badlogic.gdx.graphics.GL30;
import com.badlogic.gdx.utils.BufferUtils;
import dev.espalier.inspector.internal.gdx.gl.GlStateChanges;
import java.nio.ByteBuffer;

/** The pixels of one frame, in native memory. One thread at a time may use it, and the last must close it. */
final class BackBufferCopy implements AutoCloseable {
    /** The size in the units of the window and its input, which on a HiDPI display are larger than pixels. */
    final int windowWidth;

    final int windowHeight;
    final int width;
    final int height;

    private final ByteBuffer rgba;

    /** Reads the window whose OpenGL context is current, and leaves the context's state as it was. */
    BackBufferCopy(Graphics window) {
        width = window.getBackBufferWidth();
        height = window.getBackBufferHeight();
        windowWidth = window.getWidth();
        windowHeight = window.getHeight();
        rgba = BufferUtils.newUnsafeByteBuffer(Math.multiplyExact(4 * width, height));
        try {
            read(Gdx.gl20);
        } catch (RuntimeException | Error e) {
            close();
            throw e;
        }
    }

    private void read(GL20 gl) {
        // Only a game with OpenGL 3 can change the rest, and an older context need not know the names.
        boolean gl30 = Gdx.gl30 != null;
        try (GlStateChanges state = new GlStateChanges()) {
            state.packTightly(gl30);
            state.bindFramebuffer(gl30 ? GL30.GL_READ_FRAMEBUFFER : GL20.GL_FRAMEBUFFER, 0);
            gl.glReadPixels(0, 0, width, height, GL20.GL_RGBA, GL20.GL_UNSIGNED_BYTE, rgba);
        }
    }

    /** The frame with each square of this many pixels a side averaged into one. */
    RgbRows reduced(int factor) {
        return new RgbRows(rgba, width, height, factor);
    }

    @Override
    public void close() {
        BufferUtils.disposeUnsafeByteBuffer(rgba);
    }
}
