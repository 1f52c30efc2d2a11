package dev.espalier.inspector.internal.gdx.capture;

import dev.espalier.ecs.internal.inspect.picture.DrawnFrame;
import dev.espalier.ecs.internal.inspect.picture.DrawnFrameCodec;
import dev.espalier.ecs.internal.inspect.protocol.PictureMessages.EncodedPicture;
import dev.espalier.ecs.internal.inspect.protocol.RpcErrorCode;
import dev.espalier.ecs.internal.inspect.protocol.ServiceCallException;
import dev.espalier.inspector.internal.agent.hooks.AskedWorld;
import dev.espalier.inspector.internal.agent.hooks.OnDemandHooks;
import dev.espalier.inspector.internal.gdx.calls.FrameJob;
import dev.espalier.inspector.internal.gdx.calls.RenderedFrame;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** The jobs of {@code game.frame} and {@code game.tiles}. */
final class CaptureJobs {
    private CaptureJobs() {}

    /** Waits for a captured frame. While the game does not render, the last one serves again. */
    abstract static class Capturing<R> implements FrameJob<R> {
        private final FrameCapture capture;
        private final AskedWorld asked;
        private final boolean withSources;
        private boolean missed;
        private int width;
        private int height;

        /** Waits for the hooks, so it is not for the game's thread. */
        Capturing(FrameCapture capture, AskedWorld asked, boolean withSources) {
            this.capture = capture;
            this.asked = asked;
            this.withSources = withSources;
            capture.prepare(asked);
        }

        /** On the game's thread, with the frame's OpenGL context. */
        abstract void use(CapturedFrame captured);

        @Override
        public final boolean needsFreshRender() {
            return missed;
        }

        @Override
        public final void beforeRender() {
            capture.begin(asked, withSources);
        }

        @Override
        public final boolean afterRender(RenderedFrame frame) {
            if (!OnDemandHooks.areIn()) {
                throw new ServiceCallException(RpcErrorCode.NOT_TICKING, "the game took too long to draw a frame");
            }
            CapturedFrame captured = capture.latest(asked, withSources);
            missed = captured == null;
            if (captured != null) {
                width = frame.graphics().getWidth();
                height = frame.graphics().getHeight();
                use(captured);
            }
            return !missed;
        }

        /** A window that is resized in a pause shows its last frame stretched. */
        final DrawnFrame asShown(CapturedFrame captured) {
            return captured.frame().stretchedTo(width, height);
        }
    }

    static final class Frame extends Capturing<EncodedPicture> {
        private @Nullable CapturedFrame captured;

        Frame(FrameCapture capture, AskedWorld asked, boolean withSources) {
            super(capture, asked, withSources);
        }

        @Override
        void use(CapturedFrame frame) {
            captured = frame;
        }

        @Override
        public EncodedPicture finish() {
            return new EncodedPicture(DrawnFrameCodec.encode(asShown(Objects.requireNonNull(captured))));
        }
    }

    static final class Tiles implements FrameJob<EncodedPicture> {
        private final TileLayerCatalog layers;
        private final int id;
        private @Nullable WholeLayerReader tiles;

        Tiles(TileLayerCatalog layers, int id) {
            this.layers = layers;
            this.id = id;
        }

        @Override
        public boolean afterRender(RenderedFrame frame) {
            TileLayerCatalog.Entry layer = layers.find(id);
            tiles = layer == null ? null : layer.read();
            return true;
        }

        @Override
        public EncodedPicture finish() {
            if (tiles == null) {
                throw new ServiceCallException(RpcErrorCode.EXPIRED, "the game has no tile layer " + id + " any more");
            }
            return new EncodedPicture(DrawnFrameCodec.encode(tiles.toFrame()));
        }
    }
}
