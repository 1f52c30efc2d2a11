package dev.espalier.ecs.internal.inspect.rewind;

import dev.espalier.ecs.error.EcsException;
import dev.espalier.ecs.internal.inspect.protocol.DebugMessages.CrashReport;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Optional;

/** Recorded ticks, oldest first. There is at least one, and there may be gaps. Immutable. */
public final class Recording {
    private final String world;
    private final String engine;
    private final List<RecordingFrame> frames;
    private final List<RecordedPicture> pictures;

    Recording(String world, String engine, List<RecordingFrame> frames) {
        this(world, engine, frames, List.of());
    }

    private Recording(String world, String engine, List<RecordingFrame> frames, List<RecordedPicture> pictures) {
        if (frames.isEmpty()) {
            throw new EcsException(
                    EcsException.Reason.ILLEGAL_STATE, "nothing has been recorded; start with rewind.start");
        }
        this.world = world;
        this.engine = engine;
        this.frames = frames;
        this.pictures = pictures;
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

    /** The exception with which it ends, if it does. It reads the last tick. */
    public Optional<CrashReport> crash() {
        return new RecordingPlayback(this).at(last()).crash();
    }

    /** In order. A tick may have none. */
    public List<RecordedPicture> pictures() {
        return pictures;
    }

    /** The picture of a tick, or else the nearest to it. */
    public Optional<RecordedPicture> pictureNear(long tick) {
        return RecordedPicture.nearest(pictures, tick);
    }

    /** The same ticks with those of these pictures, which are in order, that show any of them. */
    public Recording withPictures(List<RecordedPicture> all) {
        return new Recording(
                world,
                engine,
                frames,
                all.stream()
                        .filter(it -> it.last() >= first() && it.first() <= last())
                        .map(it -> new RecordedPicture(
                                Math.max(first(), it.first()), Math.min(last(), it.last()), it.png()))
                        .toList());
    }

    /** The latest recorded tick that is not after this one, or else the first. */
    public long atOrBefore(long tick) {
        return frames.get(floor(tick)).tick();
    }

    /** The earliest recorded tick that is not before this one, or else the last. */
    public long atOrAfter(long tick) {
        return frames.get(ceiling(tick)).tick();
    }

    /** The smallest part that holds these ticks, from a key frame up to the next. It has no pictures. */
    public Recording around(long from, long to) {
        int end = Math.max(floor(from), ceiling(to)) + 1;
        while (end < frames.size() && !frames.get(end).key()) {
            end++;
        }
        return new Recording(world, engine, List.copyOf(frames.subList(keyOf(floor(from)), end)));
    }

    /** Appends a part that was fetched later, which replaces any ticks from its start onwards. Pictures are left out. */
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
        return new Recording(world, engine, all, pictures);
    }

    /** The version of its file. */
    int version() {
        return pictures.isEmpty() ? frameVersion() : RecordingFile.WITH_PICTURES;
    }

    /** The version that its file would have without pictures. */
    int frameVersion() {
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
