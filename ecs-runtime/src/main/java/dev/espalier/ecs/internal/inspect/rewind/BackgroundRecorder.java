package dev.espalier.ecs.internal.inspect.rewind;

import dev.espalier.reflect.internal.io.HeapBudget;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** A {@link FrameRingBuffer} and the thread that fills it, which ends when idle. It holds no world. For any thread. */
final class BackgroundRecorder {
    static final long MEGABYTE = 1 << 20;

    /**
     * About 16 MB of snapshots may be queued, or less in a small heap. Ticks are skipped if the game produces them
     * faster than they are packed.
     */
    private static final long MAX_WAITING_BYTES =
            Math.min(16 * MEGABYTE, Runtime.getRuntime().maxMemory() / 64);

    /** The size of a snapshot, excluding its cells. */
    private static final long BYTES_EACH = 4096;

    private static final AtomicLong RINGS = new AtomicLong();

    // No two buffers share a revision, so that a client's copy of one is never mistaken for another's.
    private final FrameRingBuffer ring = new FrameRingBuffer(RINGS.incrementAndGet() << Integer.SIZE);
    private final AtomicLong waiting = new AtomicLong();
    private final RecorderExecutor thread = new RecorderExecutor();
    private volatile @Nullable String problem;

    /** Also forgets the last problem. */
    void resize(long bytes) {
        problem = null;
        thread.enqueue(() -> ring.resize(bytes));
    }

    void restoredTo(long tick) {
        thread.enqueue(() -> ring.restoredTo(tick));
    }

    boolean isBehind() {
        return waiting.get() > MAX_WAITING_BYTES;
    }

    /** @param bytes about what the snapshot takes */
    void add(TickSnapshot snapshot, long bytes) {
        long weight = bytes + BYTES_EACH;
        Runnable pack = () -> {
            try {
                if (problem == null) {
                    ring.add(snapshot);
                }
            } catch (Throwable e) {
                fail(e);
            } finally {
                waiting.addAndGet(-weight);
            }
        };
        // A game that ticks at full speed would fill the queue before the thread polled it.
        if (waiting.addAndGet(weight) > MAX_WAITING_BYTES / 4) {
            thread.execute(pack);
        } else {
            thread.enqueue(pack);
        }
    }

    void addPicture(long tick, byte[] png) {
        thread.enqueue(() -> {
            try {
                ring.addPicture(tick, png);
            } catch (Throwable e) {
                fail(e);
            }
        });
    }

    void fail(Throwable cause) {
        problem = cause instanceof OutOfMemoryError && !(cause instanceof HeapBudget.Exceeded)
                ? "the game ran short of memory"
                : cause.getMessage() == null ? cause.toString() : cause.getMessage();
    }

    /** Why recording stopped by itself, or null. */
    @Nullable
    String problem() {
        return problem;
    }

    /** Waits until every snapshot so far is in the buffer. Not for the game's thread. */
    <T> T ask(Function<FrameRingBuffer, T> question) {
        return CompletableFuture.supplyAsync(() -> question.apply(ring), thread).join();
    }
}
