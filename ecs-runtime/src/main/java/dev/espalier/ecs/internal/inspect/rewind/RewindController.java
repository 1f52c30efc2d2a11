package dev.espalier.ecs.internal.inspect.rewind;

import dev.espalier.ecs.error.EcsException;
import dev.espalier.ecs.error.EcsException.Reason;
import dev.espalier.ecs.internal.access.GameCrash;
import dev.espalier.ecs.internal.access.WorldAccess;
import dev.espalier.ecs.internal.core.world.LocalWorld;
import dev.espalier.ecs.internal.inspect.debug.CrashReports;
import dev.espalier.ecs.internal.inspect.game.GameChannel;
import dev.espalier.ecs.internal.inspect.protocol.RewindMessages;
import dev.espalier.ecs.internal.inspect.protocol.RewindMessages.RecordingStatus;
import dev.espalier.ecs.internal.inspect.protocol.RewindMessages.RestoreResult;
import dev.espalier.reflect.internal.io.HeapBudget;
import dev.espalier.reflect.internal.io.HeapSpace;
import dev.espalier.reflect.internal.io.ResourceLimit;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Records and restores one world, and counts its epochs. Methods run on the world's thread unless noted. */
public final class RewindController {
    private static final long DEFAULT_MEGABYTES = 256;
    private static final long BYTES_A_RESTORED_CELL = 16;

    /** This limit ensures that every recording fits in a file that can be opened. */
    private static final long MAX_MEGABYTES = 1000;

    /** One snapshot is being taken, one is queued, and one is the base that it is packed against. */
    private static final int SNAPSHOT_COPIES = 3;

    /** Nobody is looking at a flight recording, so it takes less of the game's memory and time. */
    private static final long FLIGHT_MEGABYTES = 64;

    private static final int TICKS_A_FLIGHT_PICTURE = 6;

    /** A game that catches its exceptions may throw one in every frame. */
    private static final int TICKS_BETWEEN_CRASHES = 60;

    private final WorldAccess world;
    private final GameChannel game;
    private final HeapBudget memory = HeapBudget.lasting("a recorded tick");
    private final Set<String> opaqueInUse = new HashSet<>();
    private final SharedObjectIds ids = new SharedObjectIds();
    private volatile @Nullable BackgroundRecorder recorder;
    private volatile @Nullable SnapshotCapture capture;
    private volatile long epoch;
    private volatile long skipped;
    private @Nullable String holder;
    private long recorded;
    private long offered;
    private volatile @Nullable Path folder;
    private volatile @Nullable FlightRecorder flight;
    private int ticksAPicture = 1;
    private long crashTick = -TICKS_BETWEEN_CRASHES;
    private boolean orphaned;

    public RewindController(WorldAccess world, GameChannel game) {
        this.world = world;
        this.game = game;
    }

    /** How often the world has been restored. Any thread. */
    public long epoch() {
        return epoch;
    }

    /** Sets where recordings keep the files that outlive the game. Any thread. */
    public void keepFilesIn(Path newFolder) {
        folder = newFolder;
    }

    /** Records the last {@code nanos} from now on, for the files of a {@link FlightRecorder}. */
    public void startFlight(String name, Path into, long nanos) {
        if (recorder == null) {
            try {
                flight = new FlightRecorder(
                        begin(Math.min(capacity(null), FLIGHT_MEGABYTES * BackgroundRecorder.MEGABYTE), nanos, null),
                        into,
                        name,
                        world.engine());
                ticksAPicture = TICKS_A_FLIGHT_PICTURE;
            } catch (HeapBudget.Exceeded e) {
                System.err.println("Espalier: the world \"" + name + "\" is not recorded: " + e.getMessage());
            }
        }
    }

    /** Ends the files of a flight recording. A world that the game has left comes to no further sync point. Any thread. */
    public void endFlight() {
        FlightRecorder ended = flight;
        flight = null;
        if (ended != null) {
            ended.close();
        }
    }

    /** Records what an exception has left of the world, as the next tick. */
    public void crashed(GameCrash crash) {
        SnapshotCapture running = capture;
        BackgroundRecorder into = recorder;
        long tick = world.loop().tick();
        if (running == null || into == null) {
            return;
        }
        FlightRecorder files = flight;
        if (files != null) {
            files.crashed(takeIfPossible(running), CrashReports.of(world, crash), crash.thrown());
        } else if (Math.abs(tick - crashTick) >= TICKS_BETWEEN_CRASHES) {
            crashTick = tick;
            into.addCrash(takeIfPossible(running), CrashReports.of(world, crash), ring -> {});
        }
    }

    private static @Nullable TickSnapshot takeIfPossible(SnapshotCapture running) {
        try {
            return running.take();
        } catch (RuntimeException | OutOfMemoryError halfChanged) {
            return null;
        }
    }

    public boolean isRecording() {
        return capture != null;
    }

    /** Called when a frame has ended, paused or not, before any call is served. Never throws. */
    @SuppressWarnings("NonAtomicVolatileUpdate") // Only the world's thread writes it.
    public void frameEnded() {
        SnapshotCapture running = capture;
        BackgroundRecorder into = recorder;
        if (running == null || into == null) {
            return;
        }
        long tick = world.loop().tick();
        if (orphaned) {
            close();
        } else if (into.problem() != null) {
            stop();
        } else if (tick != recorded) {
            skipped += tick != offered && offered != recorded ? 1 : 0;
            offered = tick;
            // The tick at which the game stops is the one that someone is about to look at.
            if (!into.isBehind() || (world.loop().isPaused() && world.loop().stepsLeft() == 0)) {
                record(running, into);
            }
        }
    }

    private void record(SnapshotCapture running, BackgroundRecorder into) {
        memory.restart();
        try (var unused = memory.enter()) {
            HeapBudget.require(SNAPSHOT_COPIES * SnapshotCapture.columnBytes(world));
            TickSnapshot snapshot = running.take();
            long bytes = HeapBudget.mark();
            HeapBudget.charge((SNAPSHOT_COPIES - 1) * bytes);
            into.add(snapshot, bytes);
            recorded = offered;
            long tick = snapshot.tick();
            if (tick % ticksAPicture == 0) {
                game.requestPicture(png -> into.addPicture(tick, png));
            }
        } catch (Throwable e) {
            stop();
            into.fail(e);
        }
    }

    /** The bytes that a recording may take: the default for null, as far as the heap allows. Any thread. */
    static long capacity(@Nullable Integer megabytes) {
        long most = Math.min(MAX_MEGABYTES, Runtime.getRuntime().maxMemory() / BackgroundRecorder.MEGABYTE / 2);
        long halfShare = HeapSpace.free() / 200 * ResourceLimit.HEAP_SHARE.value() / BackgroundRecorder.MEGABYTE;
        if (megabytes != null && (megabytes < 1 || megabytes > most)) {
            throw new EcsException(
                    Reason.BAD_VALUE,
                    "a recording can have from 1 to " + most + " MB"
                            + (most < MAX_MEGABYTES ? ", which is half of the game's heap (-Xmx)" : "") + ", not "
                            + megabytes);
        }
        return (megabytes != null ? megabytes : Math.max(1, Math.min(DEFAULT_MEGABYTES, halfShare)))
                * BackgroundRecorder.MEGABYTE;
    }

    /** Starts or resumes recording, or only changes the capacity. The recording ends with the subscription, if any. */
    void start(String name, long bytes, @Nullable String subscription) {
        boolean isNew = recorder == null;
        BackgroundRecorder into = begin(bytes, Long.MAX_VALUE, subscription);
        ticksAPicture = 1;
        Path files = folder;
        if (isNew && files != null) {
            into.writeTo(
                    files.resolve(RecordingFolder.newName(name)),
                    name,
                    world.engine(),
                    () -> RecordingFolder.makeRoom(files));
        }
    }

    private BackgroundRecorder begin(long bytes, long nanos, @Nullable String subscription) {
        if (capture == null) {
            memory.restart();
            memory.take(SNAPSHOT_COPIES * SnapshotCapture.columnBytes(world));
        }
        BackgroundRecorder into = recorder;
        if (into == null) {
            into = new BackgroundRecorder();
            recorded = -1;
            skipped = 0;
            holder = subscription;
        } else if (subscription == null) {
            holder = null;
        }
        offered = recorded;
        into.resize(bytes, nanos);
        recorder = into;
        if (capture == null) {
            capture = new SnapshotCapture(world, ids);
        }
        return into;
    }

    /** Stops, and keeps what has been recorded. */
    void stop() {
        noteOpaqueInUse();
        capture = null;
        memory.close();
    }

    private void noteOpaqueInUse() {
        SnapshotCapture running = capture;
        if (running != null) {
            running.listOpaqueInUse(opaqueInUse);
        }
    }

    /** Stops, and discards the recording. */
    public void close() {
        stop();
        opaqueInUse.clear();
        endFlight();
        BackgroundRecorder ended = recorder;
        if (ended != null) {
            ended.deleteFile();
        }
        orphaned = false;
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

    /** As {@link #release}, but only if the game lives to end its frame. */
    public void releaseAfterFrame(String subscription) {
        orphaned |= subscription.equals(holder);
    }

    @SuppressWarnings("NonAtomicVolatileUpdate") // Only the world's thread writes it.
    RestoreResult restore(TickSnapshot target) {
        SnapshotCapture look = new SnapshotCapture(world, ids);
        SnapshotCapture.LiveSnapshot present = look.takeBefore(target);
        // Charge now for the components to build and for the second snapshot, which comes too late to be refused.
        HeapBudget.charge(2 * HeapBudget.mark() + BYTES_A_RESTORED_CELL * target.cells());
        HeapBudget.commit();
        noteOpaqueInUse();
        OpaqueRestoreCheck opaque = new OpaqueRestoreCheck(opaqueInUse);
        ForeignWorldRestorer foreign = null;
        if (world instanceof LocalWorld local) {
            SnapshotRestorer.restore(local, look, present, target, opaque);
        } else {
            foreign = new ForeignWorldRestorer(world, target, opaque);
            foreign.restore(present.snapshot());
        }
        epoch++;
        if (capture != null) {
            // The running capture assumes that unloaded components are unchanged, but they may be shared again.
            capture = look;
        }
        BackgroundRecorder into = recorder;
        if (into != null) {
            into.restoredTo(target.tick());
        }
        recorded = target.tick();
        offered = recorded;
        TickSnapshot outcome = look.take();
        List<String> missed = foreign == null ? List.of() : foreign.missedIn(outcome);
        return new RestoreResult(
                target.tick(),
                epoch,
                foreign == null ? outcome.holdsTheSameAs(target) : missed.isEmpty(),
                missed.size(),
                missed.stream().limit(RewindMessages.MAX_MISSED).toList(),
                foreign == null ? Map.of() : foreign.newHandles());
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
        BackgroundRecorder from = recorder;
        return new Recording(name, world.engine(), from == null ? List.of() : from.ask(FrameRingBuffer::frames));
    }

    /** The pictures so far, in order. Any thread but the world's. */
    List<RecordedPicture> pictures() {
        BackgroundRecorder from = recorder;
        return from == null ? List.of() : from.ask(FrameRingBuffer::pictures);
    }

    /** The result of {@code rewind.state}. Any thread but the world's. */
    RecordingStatus state() {
        BackgroundRecorder from = recorder;
        FrameRingBuffer.Extent ring =
                from == null ? new FrameRingBuffer(0).extent() : from.ask(FrameRingBuffer::extent);
        String problem = from == null ? null : from.problem();
        Path file = from == null ? null : from.file();
        return new RecordingStatus(
                capture != null && problem == null,
                ring.ticks() == 0 ? null : ring.first(),
                ring.ticks() == 0 ? null : ring.last(),
                ring.ticks(),
                from == null ? 0 : skipped,
                ring.bytes(),
                from == null ? capacity(null) : ring.capacity(),
                ring.revision(),
                List.copyOf(ring.omitted()),
                problem,
                file == null ? null : file.toString());
    }
}
