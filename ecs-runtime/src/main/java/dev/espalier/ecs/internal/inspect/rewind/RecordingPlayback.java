package dev.espalier.ecs.internal.inspect.rewind;

import dev.espalier.ecs.error.EcsException;
import dev.espalier.reflect.internal.io.HeapBudget;
import dev.espalier.reflect.internal.io.HeapSpace;

/** Reads ticks of a recording. A tick soon after the last one read is the cheapest. For one thread at a time. */
public final class RecordingPlayback {
    private final Recording recording;
    private final RecordingFrameCodec codec = new RecordingFrameCodec();
    private TickSnapshot current = TickSnapshot.EMPTY;
    private TickSnapshot checked = TickSnapshot.EMPTY;
    private int position = -1;

    public RecordingPlayback(Recording recording) {
        this.recording = recording;
    }

    public Recording recording() {
        return recording;
    }

    /** Refuses a tick that was not recorded. */
    public TickSnapshot at(long tick) {
        return frame(recording.indexOf(tick));
    }

    TickSnapshot frame(int index) {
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
            throw new EcsException(EcsException.Reason.TOO_LARGE, HeapSpace.refusal("the recorded tick"), e);
        }
        position = index;
        checked = current.sharesStructureWith(checked) ? current : RecordingFrameCodec.checked(current);
        return current;
    }
}
