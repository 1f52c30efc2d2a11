package dev.espalier.ecs.internal.record;

import dev.espalier.ecs.error.EcsException;
import dev.espalier.ecs.error.EcsException.Reason;
import dev.espalier.ecs.internal.access.WorldAccess;
import dev.espalier.ecs.internal.local.LocalWorld;
import dev.espalier.reflect.value.Value;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Records one world, and counts its epochs. A method belongs to the world's thread unless it says otherwise. */
public final class Rewinder {
    private static final long DEFAULT_MEGABYTES = 256;

    /** So that every recording fits in a file that can be opened. */
    private static final long MAX_MEGABYTES = 1000;

    private final WorldAccess world;
    private volatile @Nullable Recorder recorder;
    private volatile @Nullable Capture capture;
    private volatile long epoch;
    private volatile long skipped;
    private @Nullable String holder;
    private long recorded;
    private long offered;

    public Rewinder(WorldAccess world) {
        this.world = world;
    }

    /** How often the world has been restored. Any thread. */
    public long epoch() {
        return epoch;
    }

    /** Whether {@link #restore} can work. Any thread. */
    public boolean canRestore() {
        return world instanceof LocalWorld;
    }

    public boolean isRecording() {
        return capture != null;
    }

    /** A frame has ended, paused or not, and no call has been served yet. Never throws. */
    @SuppressWarnings("NonAtomicVolatileUpdate") // Only the world's thread writes it.
    public void frameEnded() {
        Capture running = capture;
        Recorder into = recorder;
        if (running == null || into == null) {
            return;
        }
        long tick = world.loop().tick();
        if (into.problem() != null) {
            capture = null;
        } else if (tick != recorded) {
            skipped += tick != offered && offered != recorded ? 1 : 0;
            offered = tick;
            // The tick at which the game stops is the one that someone is about to look at.
            if (!into.isBehind() || (world.loop().isPaused() && world.loop().stepsLeft() == 0)) {
                record(running, into);
            }
        }
    }

    private void record(Capture running, Recorder into) {
        try {
            into.add(running.take());
            recorded = offered;
        } catch (Throwable e) {
            capture = null;
            into.fail(e);
        }
    }

    /** The bytes that a recording may take: the default for null, as far as the heap allows. Any thread. */
    static long capacity(@Nullable Integer megabytes) {
        long heap = Runtime.getRuntime().maxMemory() / Recorder.MEGABYTE;
        long most = Math.min(MAX_MEGABYTES, heap / 2);
        if (megabytes != null && (megabytes < 1 || megabytes > most)) {
            throw new EcsException(
                    Reason.BAD_VALUE,
                    "a recording can have from 1 to " + most + " MB"
                            + (most < MAX_MEGABYTES ? ", which is half of the game's heap (-Xmx)" : "") + ", not "
                            + megabytes);
        }
        return (megabytes != null ? megabytes : Math.min(DEFAULT_MEGABYTES, heap / 4)) * Recorder.MEGABYTE;
    }

    /** Starts, goes on after a stop, or only changes the capacity. The recording ends with the subscription, if any. */
    void start(long bytes, @Nullable String subscription) {
        Recorder into = recorder;
        if (into == null) {
            into = new Recorder();
            recorded = -1;
            skipped = 0;
            holder = subscription;
        } else if (subscription == null) {
            holder = null;
        }
        offered = recorded;
        into.resize(bytes);
        recorder = into;
        if (capture == null) {
            capture = new Capture(world);
        }
    }

    /** Keeps what has been recorded. */
    void stop() {
        capture = null;
    }

    /** Stops, and lets the recording go. */
    public void close() {
        capture = null;
        recorder = null;
        holder = null;
    }

    /** Ends the recording that names this subscription, and says whether there was one. */
    public boolean release(String subscription) {
        boolean held = subscription.equals(holder);
        if (held) {
            close();
        }
        return held;
    }

    /** Says whether the world is now just as recorded, which hooks may have prevented. */
    @SuppressWarnings("NonAtomicVolatileUpdate") // Only the world's thread writes it.
    boolean restore(Snapshot target) {
        LocalWorld local = (LocalWorld) world;
        Capture look = new Capture(local);
        Restorer.restore(local, look.take(), target);
        epoch++;
        Recorder into = recorder;
        if (into != null) {
            into.restoredTo(target.tick());
        }
        recorded = target.tick();
        offered = recorded;
        return look.take().holdsTheSameAs(target);
    }

    /** Refuses an edit that was made for a world that has since been restored. */
    public void requireEpoch(long expected) {
        if (expected != epoch) {
            throw new EcsException(
                    Reason.EXPIRED,
                    "the world has been rewound: this edit is for epoch " + expected + ", and the world is in epoch "
                            + epoch + ", where its handles may mean other entities");
        }
    }

    /** What has been recorded so far. Any thread but the world's. */
    Recording recording(String name) {
        Recorder from = recorder;
        return new Recording(name, world.engine(), from == null ? List.of() : from.ask(Ring::frames));
    }

    /** The result of {@code rewind.state}. Any thread but the world's. */
    Value state() {
        Recorder from = recorder;
        Ring.Extent ring = from == null ? new Ring(0).extent() : from.ask(Ring::extent);
        String problem = from == null ? null : from.problem();
        return Value.struct()
                .put("recording", capture != null && problem == null)
                .put("first", ring.ticks() == 0 ? Value.ofNull() : Value.of(ring.first()))
                .put("last", ring.ticks() == 0 ? Value.ofNull() : Value.of(ring.last()))
                .put("ticks", ring.ticks())
                .put("skipped", from == null ? 0 : skipped)
                .put("bytes", ring.bytes())
                .put("capacity", from == null ? capacity(null) : ring.capacity())
                .put("revision", ring.revision())
                .put(
                        "omitted",
                        Value.items(ring.omitted().stream().map(Value::of).toList()))
                .put("problem", problem)
                .build();
    }
}
