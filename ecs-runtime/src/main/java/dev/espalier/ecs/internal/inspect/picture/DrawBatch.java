package dev.espalier.ecs.internal.inspect.picture;

import dev.espalier.ecs.internal.level.geometry.Affine2D;
import org.jspecify.annotations.Nullable;

/**
 * One draw call.
 *
 * @param renderer the simple name of the class that made it, such as {@code SpriteBatch} or {@code Mesh}
 * @param camera for what went through a frame buffer, it leads all the way to the window
 * @param transform the renderer's transform matrix, which the shapes' corners already include
 * @param blending null if the shapes replace what is below them, whatever their alpha
 * @param texture null for plain colours
 * @param frameBuffer whether it was drawn into a frame buffer, and not straight into the window
 */
public record DrawBatch(
        String renderer,
        FlushReason reason,
        Layer layer,
        DrawCamera camera,
        Affine2D transform,
        @Nullable WindowBox scissor,
        @Nullable Blending blending,
        @Nullable DrawnTexture texture,
        boolean customShader,
        boolean frameBuffer,
        DrawnShapes shapes) {

    /** Where a batch shows. */
    public enum Layer {
        WORLD,
        INTERFACE,
        /** It cannot be replayed, or it only copies a frame buffer whose batches show in its place. */
        NONE
    }

    /** Why a renderer ended a batch. */
    public enum FlushReason {
        END("end() was called"),
        TEXTURE("the texture changed"),
        FULL("the buffer was full"),
        BLENDING("the blending changed"),
        SHADER("the shader changed"),
        PROJECTION("the projection changed"),
        TRANSFORM("the transform changed"),
        SHAPE_TYPE("the shape type changed"),
        FLUSH("flush() was called"),
        UNBATCHED("it is not batched");

        private final String text;

        FlushReason(String text) {
            this.text = text;
        }

        public String text() {
            return text;
        }
    }

    /** OpenGL's blend factors, for the colour and for alpha. */
    public record Blending(int source, int destination, int sourceAlpha, int destinationAlpha) {
        public static final int ZERO = 0;
        public static final int ONE = 1;
        public static final int SRC_COLOR = 0x300;
        public static final int ONE_MINUS_SRC_COLOR = 0x301;
        public static final int SRC_ALPHA = 0x302;
        public static final int ONE_MINUS_SRC_ALPHA = 0x303;
        public static final int DST_COLOR = 0x306;
        public static final Blending NORMAL =
                new Blending(SRC_ALPHA, ONE_MINUS_SRC_ALPHA, SRC_ALPHA, ONE_MINUS_SRC_ALPHA);

        /** Whether the source covers what is below it by its alpha, premultiplied or not. */
        public boolean isOver() {
            return (source == SRC_ALPHA || source == ONE) && destination == ONE_MINUS_SRC_ALPHA;
        }
    }

    /** The part of the window that it can touch. */
    public WindowBox clip() {
        return scissor == null ? camera.viewport() : camera.viewport().intersection(scissor);
    }

    public DrawBatch with(Layer newLayer, DrawCamera newCamera, @Nullable WindowBox newScissor, DrawnShapes newShapes) {
        return new DrawBatch(
                renderer,
                reason,
                newLayer,
                newCamera,
                transform,
                newScissor,
                blending,
                texture,
                customShader,
                frameBuffer,
                newShapes);
    }
}
