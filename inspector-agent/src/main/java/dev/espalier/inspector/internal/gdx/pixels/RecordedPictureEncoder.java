package dev.espalier.inspector.internal.gdx.pixels;

import com.badlogic.gdx.Graphics;
import dev.espalier.inspector.internal.server.link.DaemonThreads;
import java.util.concurrent.Executor;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Makes the pictures of a recording. The game's thread only copies a frame. If the encoder's thread falls behind, the
 * frame that is waiting gives way to the newer one, so the last tick before a pause always gets its picture.
 */
public final class RecordedPictureEncoder {
    /** A larger frame is reduced by a whole factor, to keep the time and the memory of each picture small. */
    private static final int MAX_PIXELS = 960 * 540;

    private record Request(BackBufferCopy frame, Consumer<byte[]> receiver) {}

    private final AtomicReference<@Nullable Request> waiting = new AtomicReference<>();
    private final AtomicBoolean working = new AtomicBoolean();
    private final Executor threads = DaemonThreads.pool("pictures");

    /** Copies the frame in the back buffer. On the game's thread. */
    public void take(Graphics window, Consumer<byte[]> receiver) {
        Request replaced = waiting.getAndSet(new Request(new BackBufferCopy(window), receiver));
        if (replaced != null) {
            replaced.frame().close();
        }
        if (working.compareAndSet(false, true)) {
            threads.execute(this::work);
        }
    }

    private void work() {
        do {
            Request next = waiting.getAndSet(null);
            try {
                if (next != null) {
                    encode(next);
                }
            } catch (OutOfMemoryError e) {
                // The tick stays without a picture, and the recorder itself reports a heap that stays full.
            } finally {
                working.set(false);
            }
        } while (waiting.get() != null && working.compareAndSet(false, true));
    }

    private static void encode(Request request) {
        try (BackBufferCopy frame = request.frame()) {
            int factor = (int) Math.ceil(Math.sqrt((double) frame.width * frame.height / MAX_PIXELS));
            request.receiver().accept(PngEncoder.encode(frame.reduced(factor)));
        }
    }
}
