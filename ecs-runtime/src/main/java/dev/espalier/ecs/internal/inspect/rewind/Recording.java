package dev.espalier.ecs.internal.inspect.rewind;

import dev.espalier.ecs.error.EcsException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.IdentityHashMap;
import java.util.List;

/** Recorded ticks, oldest first. There is at least one, and there may be gaps. Immutable. */
public final class Recording {
    private final String world;
    private final String engine;
    private final List<RecordingFrame> frames;

    Recording(String world, String engine, List<RecordingFrame> frames) {
        if (frames.isEmpty()) {
            throw new EcsException(
                    EcsException.Reason.ILLEGAL_STATE, "nothing has been recorded; start with rewind.start");
        }
        this.world = world;
        this.engine = engine;
        this.frames = frames;
    }

    /** The name of the world that was recorded. */
    public String world() {
        return world;
    }

    public String engine() {
        return engine;
    }

    public long first() {
        return frames.get(0).tick();
    }

    public long last() {
        return frames.get(frames.size() - 1).tick();
    }

    /** How many ticks it holds. */
    public int size() {
        return frames.size();
    }

    /** The latest recorded tick that is not after this one, or else the first. */
    public long atOrBefore(long tick) {
        return frames.get(floor(tick)).tick();
    }

    /** The earliest recorded tick that is not before this one, or else the last. */
    public long atOrAfter(long tick) {
        return frames.get(ceiling(tick)).tick();
    }

    /** The smallest part that holds these ticks, from a key frame up to the next. */
    public Recording around(long from, long to) {
        int end = Math.max(floor(from), ceiling(to)) + 1;
        while (end < frames.size() && !frames.get(end).key()) {
            end++;
        }
        return new Recording(world, engine, List.copyOf(frames.subList(keyOf(floor(from)), end)));
    }

    /** Appends a part that was fetched later, which replaces any ticks from its start onwards. */
    public Recording followedBy(Recording later) {
        List<RecordingFrame> all = new ArrayList<>(frames);
        all.removeIf(frame -> frame.tick() >= later.first());
        all.addAll(later.frames);
        return new Recording(world, engine, all);
    }

    /** These ticks without the folders that their scenes came from, for a file that is passed on. Reads every tick. */
    public Recording withoutFolders() {
        RecordingFrameCodec reader = new RecordingFrameCodec();
        RecordingFrameCodec writer = new RecordingFrameCodec();
        IdentityHashMap<SnapshotTable, SnapshotTable> done = new IdentityHashMap<>();
        List<RecordingFrame> all = new ArrayList<>();
        for (RecordingFrame frame : frames) {
            RecordingFrame again = writer.write(RecordedOrigins.withoutFolders(reader.read(frame), done), frame.key());
            // Most frames are unchanged, and need not be in memory twice.
            all.add(Arrays.equals(again.bytes(), frame.bytes()) ? frame : again);
        }
        return new Recording(world, engine, all);
    }

    /** The version of its file. */
    int version() {
        return frames.stream().mapToInt(RecordingFrame::version).max().orElse(1);
    }

    List<RecordingFrame> frames() {
        return frames;
    }

    int indexOf(long tick) {
        int at = floor(tick);
        if (frames.get(at).tick() != tick) {
            throw new EcsException(
                    EcsException.Reason.EXPIRED,
                    "tick " + tick + " is not in the recording, which "
                            + (tick < first() || tick > last()
                                    ? "runs from tick " + first() + " to tick " + last()
                                    : "skips from tick " + atOrBefore(tick) + " to tick " + atOrAfter(tick)));
        }
        return at;
    }

    int keyOf(int index) {
        int at = index;
        while (!frames.get(at).key()) {
            at--;
        }
        return at;
    }

    private int ceiling(long tick) {
        int at = floor(tick);
        return frames.get(at).tick() >= tick ? at : Math.min(at + 1, frames.size() - 1);
    }

    private int floor(long tick) {
        int low = 0;
        for (int high = frames.size() - 1; low < high; ) {
            int middle = (low + high + 1) >>> 1;
            if (frames.get(middle).tick() <= tick) {
                low = middle;
            } else {
                high = middle - 1;
            }
        }
        return low;
    }
}
