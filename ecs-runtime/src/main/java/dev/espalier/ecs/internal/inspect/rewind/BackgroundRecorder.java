package dev.espalier.ecs.internal.inspect.rewind;

import dev.espalier.ecs.internal.inspect.protocol.DebugMessages.CrashReport;
import dev.espalier.reflect.internal.io.HeapBudget;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Consumer;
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

    private static final long CRASH_SECONDS = 30;

    private static final AtomicLong RINGS = new AtomicLong();

    // No two buffers share a revision, so that a client's copy of one is never mistaken for another's.
    private final FrameRingBuffer ring = new FrameRingBuffer(RINGS.incrementAndGet() << Integer.SIZE);
    private final AtomicLong waiting = new AtomicLong();
    private final RecorderExecutor thread = new RecorderExecutor();
    private volatile @Nullable String problem;

    /** Only the recorder's thread uses it. */
    private @Nullable RecordingJournal journal;

    private volatile @Nullable Path file;

    /** As {@link FrameRingBuffer#resize}. Also forgets the last problem. */
    void resize(long bytes, long nanos) {
        problem = null;
        thread.enqueue(() -> ring.resize(bytes, nanos));
    }

    /** Keeps a copy of the recording in a file from now on. {@code prepare} makes its folder. */
    void writeTo(Path to, String world, String engine, FileWork prepare) {
        file = to;
        thread.enqueue(() -> {
            journal = new RecordingJournal(to, world, engine);
            onDisk(prepare);
        });
    }

    /** Null if there is none, or it could not be written. */
    @Nullable
    Path file() {
        return file;
    }

    void deleteFile() {
        file = null;
        thread.execute(this::dropJournal);
    }

    private void dropJournal() {
        RecordingJournal dropped = journal;
        journal = null;
        try {
            if (dropped != null) {
                dropped.delete();
            }
        } catch (IOException e) {
            System.err.println("Espalier: a recording's file could not be deleted: " + e);
        }
    }

    interface FileWork {
        void run() throws IOException;
    }

    /** A full disk ends the file, and not the recording. */
    private void onDisk(FileWork work) {
        try {
            work.run();
        } catch (IOException | RuntimeException e) {
            System.err.println(
                    "Espalier: the recording will not outlive the game, since " + file + " cannot be written: " + e);
            file = null;
            dropJournal();
        }
    }

    private void keep(TickSnapshot snapshot, long takenAt) {
        ring.add(snapshot, takenAt);
        RecordingJournal open = journal;
        if (open != null) {
            onDisk(() -> open.addNewest(ring));
        }
    }

    /**
     * Ends the ticks so far with a crash, and waits until that is in the file, since the process may end at once.
     *
     * @param state the world as the crash left it; null to repeat the last tick
     * @param afterwards runs on the recorder's thread, if there are any ticks
     */
    void addCrash(@Nullable TickSnapshot state, CrashReport crash, Consumer<FrameRingBuffer> afterwards) {
        long now = System.nanoTime();
        Runnable add = () -> {
            TickSnapshot world = state != null ? state : ring.last();
            if (world != null && problem == null) {
                ring.restoredTo(crash.author().tick());
                keep(world.endedBy(crash), now);
                // A game that catches the exception goes on to finish that tick.
                ring.restoredTo(crash.author().tick());
                afterwards.accept(ring);
            }
        };
        try {
            CompletableFuture.runAsync(add, thread).get(CRASH_SECONDS, TimeUnit.SECONDS);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        } catch (ExecutionException | TimeoutException e) {
            System.err.println(
                    "Espalier: the crash could not be recorded: " + Objects.requireNonNullElse(e.getCause(), e));
        }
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
        long now = System.nanoTime();
        Runnable pack = () -> {
            try {
                if (problem == null) {
                    keep(snapshot, now);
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
                RecordingJournal open = journal;
                if (ring.addPicture(tick, png) && open != null) {
                    onDisk(() -> open.addPicture(tick, png));
                }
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
