package dev.espalier.inspector.internal.gdx.gl;

import com.badlogic.gdx.Gdx;
import com.badlogic.gdx.graphics.GL20;
import com.badlogic.gdx.graphics.GL30;
import com.badlogic.gdx.utils.BufferUtils;
import java.nio.IntBuffer;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.function.IntConsumer;

/** Changes the state of the current OpenGL context, and puts it back when it is closed. On the game's thread. */
public final class GlStateChanges implements AutoCloseable {
    private static final IntBuffer ANSWERS = BufferUtils.newIntBuffer(16);

    private final GL20 gl = Gdx.gl20;
    private final Deque<Runnable> restores = new ArrayDeque<>();

    /** Notes a value now, and gives it to {@code setter} at the end. */
    public void keep(int parameter, IntConsumer setter) {
        gl.glGetIntegerv(parameter, ANSWERS);
        int before = ANSWERS.get(0);
        restores.push(() -> setter.accept(before));
    }

    /** Runs at the end, once every later change is undone. */
    public void finishWith(Runnable action) {
        restores.push(action);
    }

    public void keepViewport() {
        int[] box = new int[4];
        gl.glGetIntegerv(GL20.GL_VIEWPORT, ANSWERS);
        ANSWERS.get(0, box);
        restores.push(() -> gl.glViewport(box[0], box[1], box[2], box[3]));
    }

    public void disable(int capability) {
        restores.push(gl.glIsEnabled(capability) ? () -> gl.glEnable(capability) : () -> gl.glDisable(capability));
        gl.glDisable(capability);
    }

    public void bindTexture(int texture) {
        keep(GL20.GL_TEXTURE_BINDING_2D, before -> gl.glBindTexture(GL20.GL_TEXTURE_2D, before));
        gl.glBindTexture(GL20.GL_TEXTURE_2D, texture);
    }

    /** The target is {@code GL_FRAMEBUFFER} or {@code GL_READ_FRAMEBUFFER}. */
    public void bindFramebuffer(int target, int framebuffer) {
        int binding = target == GL20.GL_FRAMEBUFFER ? GL20.GL_FRAMEBUFFER_BINDING : GL30.GL_READ_FRAMEBUFFER_BINDING;
        keep(binding, before -> gl.glBindFramebuffer(target, before));
        gl.glBindFramebuffer(target, framebuffer);
    }

    /** Has RGBA pixels read into memory with no gaps. {@code gl30} says whether the context has OpenGL 3's settings. */
    public void packTightly(boolean gl30) {
        store(GL20.GL_PACK_ALIGNMENT, 4);
        if (gl30) {
            store(GL30.GL_PACK_ROW_LENGTH, 0);
            store(GL30.GL_PACK_SKIP_ROWS, 0);
            store(GL30.GL_PACK_SKIP_PIXELS, 0);
            keep(GL30.GL_PIXEL_PACK_BUFFER_BINDING, before -> gl.glBindBuffer(GL30.GL_PIXEL_PACK_BUFFER, before));
            gl.glBindBuffer(GL30.GL_PIXEL_PACK_BUFFER, 0);
        }
    }

    private void store(int parameter, int value) {
        keep(parameter, before -> gl.glPixelStorei(parameter, before));
        gl.glPixelStorei(parameter, value);
    }

    @Override
    public void close() {
        restores.forEach(Runnable::run);
    }
}
