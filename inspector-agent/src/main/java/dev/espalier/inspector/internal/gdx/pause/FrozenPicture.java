package dev.espalier.inspector.internal.gdx.pause;

import com.badlogic.gdx.Gdx;
import com.badlogic.gdx.Graphics;
import com.badlogic.gdx.graphics.GL20;
import com.badlogic.gdx.graphics.Pixmap;
import com.badlogic.gdx.graphics.Texture;
import com.badlogic.gdx.graphics.g2d.SpriteBatch;
import dev.espalier.inspector.internal.gdx.gl.GlStateChanges;
import java.nio.ByteBuffer;
import org.jspecify.annotations.Nullable;

/**
 * A copy of a window's last frame, which repaints it while the game does not render. Use it with that window's OpenGL
 * context current. It leaves the context's state as it was.
 */
public final class FrozenPicture {
    private static final int[] CAPABILITIES = {
        GL20.GL_BLEND, GL20.GL_CULL_FACE, GL20.GL_DEPTH_TEST, GL20.GL_SCISSOR_TEST, GL20.GL_STENCIL_TEST
    };

    private @Nullable Texture texture;
    private @Nullable SpriteBatch batch;
    private boolean current;

    /** Whether it holds the game's latest frame. */
    public boolean isCurrent() {
        return current;
    }

    /** The game has rendered a newer frame. */
    public void outdate() {
        current = false;
    }

    /** Whether the window has pixels. A minimised one may have none. */
    public static boolean hasPixels(Graphics window) {
        return window.getBackBufferWidth() > 0 && window.getBackBufferHeight() > 0;
    }

    /** Copies the frame that the game has just rendered. Call it before the buffers are swapped. */
    public void capture(Graphics window) {
        int width = window.getBackBufferWidth();
        int height = window.getBackBufferHeight();
        current = true;
        keepingState(() -> {
            bind(width, height, Pixmap.Format.RGB888);
            Gdx.gl20.glCopyTexSubImage2D(GL20.GL_TEXTURE_2D, 0, 0, 0, 0, 0, width, height);
        });
    }

    /** Takes a picture as {@code glReadPixels} gives it, in RGBA. */
    void load(int width, int height, ByteBuffer pixels) {
        keepingState(() -> {
            bind(width, height, Pixmap.Format.RGBA8888);
            Gdx.gl20.glPixelStorei(GL20.GL_UNPACK_ALIGNMENT, 1);
            Gdx.gl20.glTexSubImage2D(
                    GL20.GL_TEXTURE_2D, 0, 0, 0, width, height, GL20.GL_RGBA, GL20.GL_UNSIGNED_BYTE, pixels);
        });
    }

    private void bind(int width, int height, Pixmap.Format format) {
        if (texture == null || texture.getWidth() != width || texture.getHeight() != height) {
            disposeTexture();
            texture = new Texture(width, height, format);
        }
        texture.bind();
    }

    /** Runs some drawing on a cleared window. What it throws passes through. */
    public void drawInstead(Runnable drawing) {
        keepingState(() -> {
            Gdx.gl20.glClear(GL20.GL_COLOR_BUFFER_BIT);
            drawing.run();
        });
    }

    /** Fills the window with the copy. */
    public void paint(Graphics window) {
        Texture picture = texture;
        if (picture != null) {
            keepingState(() -> {
                if (batch == null) {
                    batch = new SpriteBatch(1);
                    batch.getProjectionMatrix().setToOrtho2D(0, 0, 1, 1);
                    batch.disableBlending();
                }
                Gdx.gl20.glViewport(0, 0, window.getBackBufferWidth(), window.getBackBufferHeight());
                batch.begin();
                batch.draw(picture, 0, 0, 1, 1, 0, 0, 1, 1);
                batch.end();
            });
        }
    }

    /** Frees what it holds. It can be used again. */
    public void release() {
        current = false;
        disposeTexture();
        if (batch != null) {
            batch.dispose();
            batch = null;
        }
    }

    private void disposeTexture() {
        if (texture != null) {
            texture.dispose();
            texture = null;
        }
    }

    private static void keepingState(Runnable drawing) {
        GL20 gl = Gdx.gl20;
        try (GlStateChanges state = new GlStateChanges()) {
            for (int capability : CAPABILITIES) {
                state.disable(capability);
            }
            state.keep(GL20.GL_ACTIVE_TEXTURE, gl::glActiveTexture);
            gl.glActiveTexture(GL20.GL_TEXTURE0);
            state.keep(GL20.GL_TEXTURE_BINDING_2D, before -> gl.glBindTexture(GL20.GL_TEXTURE_2D, before));
            state.keep(GL20.GL_CURRENT_PROGRAM, gl::glUseProgram);
            state.keep(GL20.GL_UNPACK_ALIGNMENT, before -> gl.glPixelStorei(GL20.GL_UNPACK_ALIGNMENT, before));
            state.keep(GL20.GL_DEPTH_WRITEMASK, before -> gl.glDepthMask(before != 0));
            state.bindFramebuffer(GL20.GL_FRAMEBUFFER, 0);
            state.keepViewport();
            drawing.run();
        }
    }
}
