package dev.espalier.inspector.internal.gdx.capture;

import com.badlogic.gdx.Gdx;
import com.badlogic.gdx.graphics.Color;
import com.badlogic.gdx.graphics.GL20;
import com.badlogic.gdx.utils.BufferUtils;
import dev.espalier.ecs.internal.inspect.picture.DrawBatch.Blending;
import dev.espalier.ecs.internal.inspect.picture.WindowBox;
import java.nio.FloatBuffer;
import java.nio.IntBuffer;
import org.jspecify.annotations.Nullable;

/**
 * The part of OpenGL's state that decides where and how a draw call shows. Boxes are in the target's pixels, from the
 * bottom left.
 *
 * @param target the OpenGL name of the texture that is drawn into, or {@link #WINDOW} or {@link #NO_TEXTURE}
 * @param masked whether a depth or stencil test may hide some of it
 * @param writesColor false if it only fills a depth or stencil buffer
 */
record GlDrawState(
        int target,
        WindowBox viewport,
        @Nullable WindowBox scissor,
        @Nullable Blending blending,
        int clearColor,
        boolean masked,
        boolean writesColor) {
    static final int WINDOW = 0;
    static final int NO_TEXTURE = -1;

    /** Asks OpenGL, and changes nothing. Use one for each frame. */
    static final class Reader {
        private static final IntBuffer INTS = BufferUtils.newIntBuffer(16);
        private static final FloatBuffer FLOATS = BufferUtils.newFloatBuffer(16);

        private int frameBuffer = -1;
        private int target;
        private int clearColor;

        GlDrawState read() {
            GL20 gl = Gdx.gl20;
            int bound = integer(GL20.GL_FRAMEBUFFER_BINDING);
            if (bound != frameBuffer) {
                frameBuffer = bound;
                target = bound == 0 ? WINDOW : attachedTexture();
                clearColor = readClearColor();
            }
            boolean masked = gl.glIsEnabled(GL20.GL_DEPTH_TEST) || gl.glIsEnabled(GL20.GL_STENCIL_TEST);
            return new GlDrawState(
                    target,
                    box(GL20.GL_VIEWPORT),
                    gl.glIsEnabled(GL20.GL_SCISSOR_TEST) ? box(GL20.GL_SCISSOR_BOX) : null,
                    gl.glIsEnabled(GL20.GL_BLEND) ? blending() : null,
                    clearColor,
                    masked,
                    !masked || integer(GL20.GL_COLOR_WRITEMASK) + INTS.get(1) + INTS.get(2) != 0);
        }

        static int boundTexture() {
            return integer(GL20.GL_TEXTURE_BINDING_2D);
        }

        static int readClearColor() {
            Gdx.gl20.glGetFloatv(GL20.GL_COLOR_CLEAR_VALUE, FLOATS);
            return argbOf(new Color(FLOATS.get(0), FLOATS.get(1), FLOATS.get(2), FLOATS.get(3)));
        }

        private static Blending blending() {
            return new Blending(
                    integer(GL20.GL_BLEND_SRC_RGB),
                    integer(GL20.GL_BLEND_DST_RGB),
                    integer(GL20.GL_BLEND_SRC_ALPHA),
                    integer(GL20.GL_BLEND_DST_ALPHA));
        }

        private static int attachedTexture() {
            return attachment(GL20.GL_FRAMEBUFFER_ATTACHMENT_OBJECT_TYPE) == GL20.GL_TEXTURE
                    ? attachment(GL20.GL_FRAMEBUFFER_ATTACHMENT_OBJECT_NAME)
                    : NO_TEXTURE;
        }

        private static int attachment(int parameter) {
            Gdx.gl20.glGetFramebufferAttachmentParameteriv(
                    GL20.GL_FRAMEBUFFER, GL20.GL_COLOR_ATTACHMENT0, parameter, INTS);
            return INTS.get(0);
        }

        private static WindowBox box(int parameter) {
            return new WindowBox(integer(parameter), INTS.get(1), INTS.get(2), INTS.get(3));
        }

        private static int integer(int parameter) {
            Gdx.gl20.glGetIntegerv(parameter, INTS);
            return INTS.get(0);
        }
    }

    static int argbOf(Color color) {
        return Math.round(color.a * 255) << 24
                | Math.round(color.r * 255) << 16
                | Math.round(color.g * 255) << 8
                | Math.round(color.b * 255);
    }
}
