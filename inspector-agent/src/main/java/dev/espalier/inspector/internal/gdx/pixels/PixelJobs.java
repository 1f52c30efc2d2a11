package dev.espalier.inspector.internal.gdx.pixels;

import dev.espalier.ecs.internal.inspect.protocol.GameMessages.GamePixels;
import dev.espalier.ecs.internal.inspect.protocol.GameMessages.GamePixelsCall;
import dev.espalier.ecs.internal.inspect.protocol.GameMessages.GameScreenshot;
import dev.espalier.ecs.internal.inspect.protocol.GameMessages.Screenshot;
import dev.espalier.inspector.internal.engines.common.EngineReflection;
import dev.espalier.inspector.internal.gdx.calls.FrameJob;
import dev.espalier.inspector.internal.gdx.calls.GameCalls;
import dev.espalier.inspector.internal.gdx.calls.RenderedFrame;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** The jobs of the methods that read a window's pixels. */
public final class PixelJobs {
    private PixelJobs() {}

    public static void bindTo(GameCalls calls) {
        EngineReflection.preload(BackBufferCopy.class);
        calls.bind(GameScreenshot.class, (call, asked) -> new Reading<Screenshot>(null) {
            @Override
            Screenshot resultOf(BackBufferCopy frame) {
                return new Screenshot(
                        frame.width,
                        frame.height,
                        frame.windowWidth,
                        frame.windowHeight,
                        PngEncoder.encode(frame.reduced(1)));
            }
        });
        calls.bind(GamePixelsCall.class, (view, asked) -> new Reading<GamePixels>(view.held()) {
            @Override
            GamePixels resultOf(BackBufferCopy frame) {
                RgbRows rows = frame.reduced(
                        Math.max(frame.width / Math.max(1, view.width()), frame.height / Math.max(1, view.height())));
                return new GamePixels(
                        number, rows.width, rows.height, frame.windowWidth, frame.windowHeight, rows.toArray());
            }

            @Override
            public GamePixels finish() {
                return copy == null ? new GamePixels(number, 0, 0, 0, 0, new byte[0]) : super.finish();
            }
        });
    }

    /** Copies one frame on the game's thread, unless it is the one that the caller holds. */
    private abstract static class Reading<R> implements FrameJob<R> {
        private final @Nullable Long held;

        @Nullable
        BackBufferCopy copy;

        long number;

        Reading(@Nullable Long held) {
            this.held = held;
        }

        abstract R resultOf(BackBufferCopy frame);

        @Override
        public boolean afterRender(RenderedFrame frame) {
            number = frame.number();
            if (held == null || held != number) {
                copy = new BackBufferCopy(frame.graphics());
            }
            return true;
        }

        @Override
        public void cancel() {
            if (copy != null) {
                copy.close();
            }
        }

        @Override
        public R finish() {
            try (BackBufferCopy frame = Objects.requireNonNull(copy)) {
                return resultOf(frame);
            }
        }
    }
}
