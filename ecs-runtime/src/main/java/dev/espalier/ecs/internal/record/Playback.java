package dev.espalier.ecs.internal.record;

import dev.espalier.ecs.error.EcsException;
import dev.espalier.reflect.internal.limit.Heap;
import dev.espalier.reflect.internal.limit.HeapBudget;

/** Reads ticks of a recording. A tick soon after the last one read is the cheapest. For one thread at a time. */
public final class Playback {
    private final Recording recording;
    private final FrameCodec codec = new FrameCodec();
    private Snapshot current = Snapshot.EMPTY;
    private Snapshot checked = Snapshot.EMPTY;
    private int position = -1;

    public Playback(Recording recording) {
        this.recording = recording;
    }

    public Recording recording() {
        return recording;
    }

    /** Refuses a tick that was not recorded. */
    public Snapshot at(long tick) {
        return frame(recording.indexOf(tick));
    }

    Snapshot frame(int index) {
        int key = recording.keyOf(index);
        int next = position >= key && position <= index ? position + 1 : key;
        position = -1;
        try {
            for (; next <= index; next++) {
                // Each tick takes the place of the one before.
                long mark = HeapBudget.mark();
                current = codec.read(recording.frames().get(next));
                HeapBudget.rewind(mark);
            }
        } catch (OutOfMemoryError e) {
            throw new EcsException(EcsException.Reason.TOO_LARGE, Heap.refusal("the recorded tick"), e);
        }
        position = index;
        checked = current.sharesStructureWith(checked) ? current : FrameCodec.checked(current);
        return current;
    }
}
