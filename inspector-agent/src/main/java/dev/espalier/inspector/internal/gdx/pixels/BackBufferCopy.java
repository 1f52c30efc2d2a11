package dev.espalier.inspector.internal.gdx.pixels;

import com.badlogic.gdx.Gdx;
import com.badlogic.gdx.Graphics;
import com.badlogic.gdx.graphics.GL20;
import com.badlogic.gdx.graphics.GL30;
import com.badlogic.gdx.utils.BufferUtils;
import java.nio.ByteBuffer;
import java.nio.IntBuffer;

/** The pixels of one frame, in native memory. One thread at a time may use it, and the last must close it. */
final class BackBufferCopy implements AutoCloseable {
    private static final int[] GL30_PACKING = {GL30.GL_PACK_ROW_LENGTH, GL30.GL_PACK_SKIP_ROWS, GL30.GL_PACK_SKIP_PIXELS
    };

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
        int target = gl30 ? GL30.GL_READ_FRAMEBUFFER : GL20.GL_FRAMEBUFFER;
        int framebuffer = ask(gl30 ? GL30.GL_READ_FRAMEBUFFER_BINDING : GL20.GL_FRAMEBUFFER_BINDING);
        int packBuffer = gl30 ? ask(GL30.GL_PIXEL_PACK_BUFFER_BINDING) : 0;
        int alignment = ask(GL20.GL_PACK_ALIGNMENT);
        int[] packing = new int[gl30 ? GL30_PACKING.length : 0];
        for (int i = 0; i < packing.length; i++) {
            packing[i] = ask(GL30_PACKING[i]);
            gl.glPixelStorei(GL30_PACKING[i], 0);
        }
        gl.glPixelStorei(GL20.GL_PACK_ALIGNMENT, 4);
        gl.glBindFramebuffer(target, 0);
        if (packBuffer != 0) {
            gl.glBindBuffer(GL30.GL_PIXEL_PACK_BUFFER, 0);
        }
        try {
            gl.glReadPixels(0, 0, width, height, GL20.GL_RGBA, GL20.GL_UNSIGNED_BYTE, rgba);
        } finally {
            if (packBuffer != 0) {
                gl.glBindBuffer(GL30.GL_PIXEL_PACK_BUFFER, packBuffer);
            }
            gl.glBindFramebuffer(target, framebuffer);
            gl.glPixelStorei(GL20.GL_PACK_ALIGNMENT, alignment);
            for (int i = 0; i < packing.length; i++) {
                gl.glPixelStorei(GL30_PACKING[i], packing[i]);
            }
        }
    }

    /** The answer lands in the memory that the pixels are about to fill, unless that is too small for LWJGL. */
    private int ask(int parameter) {
        IntBuffer answer = rgba.capacity() >= 64 ? rgba.asIntBuffer() : BufferUtils.newIntBuffer(16);
        Gdx.gl20.glGetIntegerv(parameter, answer);
        return answer.get(0);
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
