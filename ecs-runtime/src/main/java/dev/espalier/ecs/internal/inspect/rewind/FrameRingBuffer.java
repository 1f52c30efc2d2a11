package dev.espalier.ecs.internal.inspect.rewind;

import dev.espalier.ecs.error.EcsException;
import dev.espalier.reflect.internal.io.HeapSpace;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Keeps the newest frames that fit in memory, and drops the oldest by key frame. For the recorder's thread. */
final class FrameRingBuffer {
    /** A tick is decoded from its key frame, so key frames come this often unless they take most of the space. */
    private static final int KEY_EVERY = 120;

    private static final int KEY_AT_LEAST_EVERY = 3600;

    /** The frames that are dropped together should be a small share of the capacity. */
    private static final int SHARES = 8;

    /** A longer gap between two ticks is a pause. */
    private static final long MAX_TICK_NANOS = 250_000_000;

    private record KeyTime(long tick, long clock) {}

    private final Deque<RecordingFrame> frames = new ArrayDeque<>();
    private final RecordingFrameCodec codec = new RecordingFrameCodec();
    private final PictureBuffer pictures = new PictureBuffer();
    /** The times of the key frames, oldest first, on a clock that stands still in a pause. */
    private final Deque<KeyTime> keyTimes = new ArrayDeque<>();

    private @Nullable TickSnapshot last;
    private long window = Long.MAX_VALUE;
    private long clock;
    private long addedAt;
    private long capacity;
    private long weight;
    private long keyWeight;
    private long weightSinceKey;
    private int sinceKey;
    private long revision;
    private long lastTrue;
    private List<String> omitted = List.of();

    /** How full the buffer is. The ticks mean nothing while {@code ticks} is 0. */
    record Extent(long first, long last, int ticks, long bytes, long capacity, long revision, List<String> omitted) {}

    FrameRingBuffer(long revision) {
        this.revision = revision;
    }

    /** Ticks that are older than {@code nanos} may be dropped, even if they would fit. */
    void resize(long bytes, long nanos) {
        capacity = bytes;
        window = nanos;
        trim();
    }

    /** Notes that the world was restored to this tick. Later ticks can still be restored until the world advances. */
    void restoredTo(long tick) {
        lastTrue = tick;
    }

    /** {@code now} is when it was taken, as {@link System#nanoTime}. */
    void add(TickSnapshot snapshot, long now) {
        clock += last == null ? 0 : Math.min(now - addedAt, MAX_TICK_NANOS);
        addedAt = now;
        last = snapshot;
        boolean forked = !frames.isEmpty() && frames.getLast().tick() > lastTrue;
        while (!frames.isEmpty() && frames.getLast().tick() > lastTrue) {
            weight -= frames.removeLast().heapBytes();
        }
        pictures.dropAfter(lastTrue);
        while (!keyTimes.isEmpty() && keyTimes.getLast().tick() > lastTrue) {
            keyTimes.removeLast();
        }
        lastTrue = snapshot.tick();
        revision += forked ? 1 : 0;
        boolean key = forked
                || frames.isEmpty()
                || sinceKey >= KEY_AT_LEAST_EVERY
                || keyTimes.isEmpty()
                || clock - keyTimes.getLast().clock() > window / 4
                || (weightSinceKey >= keyWeight && (sinceKey >= KEY_EVERY || weightSinceKey >= capacity / SHARES));
        keep(snapshot, key);
        if (frames.isEmpty() && !key) {
            keep(snapshot, true);
        }
        if (frames.isEmpty()) {
            throw new EcsException(
                    EcsException.Reason.TOO_LARGE,
                    "one tick takes " + (keyWeight / BackgroundRecorder.MEGABYTE + 1) + " MB, which is more than the "
                            + capacity / BackgroundRecorder.MEGABYTE + " MB that the recording may use");
        }
        omitted = snapshot.omitted();
    }

    /** A picture comes a little after its tick, which may have been dropped or replaced by then. Says if it is kept. */
    boolean addPicture(long tick, byte[] png) {
        boolean wanted = !frames.isEmpty() && tick <= frames.getLast().tick();
        if (wanted) {
            pictures.add(tick, png);
            trim();
        }
        return wanted;
    }

    RecordingFrame newest() {
        return frames.getLast();
    }

    /** The snapshot that was added last. */
    @Nullable
    TickSnapshot last() {
        return last;
    }

    /** The newest key frame that the window needs. Those before it go. */
    private long firstTickNeeded() {
        KeyTime first = keyTimes.poll();
        while (first != null
                && !keyTimes.isEmpty()
                && (clock - keyTimes.getFirst().clock() >= window
                        || (!frames.isEmpty()
                                && first.tick() < frames.getFirst().tick()))) {
            first = keyTimes.poll();
        }
        if (first != null) {
            keyTimes.addFirst(first);
        }
        return first == null ? 0 : first.tick();
    }

    private void keep(TickSnapshot snapshot, boolean key) {
        // If writing fails halfway, the codec is of no use until the next key frame.
        int before = sinceKey;
        sinceKey = KEY_AT_LEAST_EVERY;
        RecordingFrame frame = codec.write(snapshot, key);
        frames.add(frame);
        if (key) {
            keyTimes.add(new KeyTime(frame.tick(), clock));
        }
        weight += frame.heapBytes();
        keyWeight = key ? frame.heapBytes() : keyWeight;
        weightSinceKey = key ? 0 : weightSinceKey + frame.heapBytes();
        sinceKey = key ? 1 : before + 1;
        trim();
    }

    /**
     * Drops frames as the game's heap grows, so that a recording never takes more memory than remains free. Pictures
     * get what the frames leave, and up to half at the cost of old frames, unless a few key frames need it all.
     */
    private void trim() {
        long allowed = HeapSpace.hasFree(weight + pictures.weight())
                ? capacity
                : Math.min(capacity, Math.max(HeapSpace.free(), 2 * keyWeight));
        long forFrames = allowed - (keyWeight > allowed / SHARES ? 0 : Math.min(pictures.weight(), allowed / 2));
        long needed = firstTickNeeded();
        while (!frames.isEmpty()
                && (weight > forFrames
                        || !frames.getFirst().key()
                        || frames.getFirst().tick() < needed)) {
            weight -= frames.removeFirst().heapBytes();
        }
        pictures.dropBefore(
                frames.isEmpty() ? Long.MAX_VALUE : frames.getFirst().tick());
        pictures.thinTo(allowed - weight);
    }

    List<RecordingFrame> frames() {
        return List.copyOf(frames);
    }

    List<RecordedPicture> pictures() {
        return pictures.pictures();
    }

    Extent extent() {
        return frames.isEmpty()
                ? new Extent(0, 0, 0, 0, capacity, revision, omitted)
                : new Extent(
                        frames.getFirst().tick(),
                        frames.getLast().tick(),
                        frames.size(),
                        weight + pictures.weight(),
                        capacity,
                        revision,
                        omitted);
    }
}
