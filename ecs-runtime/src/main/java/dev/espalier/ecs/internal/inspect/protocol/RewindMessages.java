package dev.espalier.ecs.internal.inspect.protocol;

import static dev.espalier.ecs.internal.inspect.protocol.MethodEffect.CONTROL;
import static dev.espalier.ecs.internal.inspect.protocol.MethodEffect.DESCRIBE;
import static dev.espalier.ecs.internal.inspect.protocol.MethodEffect.WRITE;
import static dev.espalier.ecs.internal.inspect.protocol.Rpc.Trait.INTERNAL;
import static dev.espalier.ecs.internal.inspect.protocol.Rpc.Trait.LIVE;
import static dev.espalier.ecs.internal.inspect.protocol.RpcErrorCode.BAD_VALUE;
import static dev.espalier.ecs.internal.inspect.protocol.RpcErrorCode.EXPIRED;
import static dev.espalier.ecs.internal.inspect.protocol.RpcErrorCode.ILLEGAL_STATE;

import dev.espalier.ecs.internal.inspect.protocol.Rpc.KeyName;
import dev.espalier.ecs.internal.inspect.protocol.Rpc.Option;
import dev.espalier.ecs.internal.inspect.protocol.Rpc.OrAbsent;
import dev.espalier.ecs.internal.inspect.protocol.Rpc.OrNull;
import dev.espalier.ecs.internal.inspect.protocol.Rpc.Param;
import dev.espalier.ecs.internal.inspect.protocol.Rpc.Summary;
import dev.espalier.reflect.value.Value;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The methods that record and rewind a game, and their results. */
public interface RewindMessages {
    String FILTER = "Words that a row must hold.";
    int MAX_MISSED = 100;
    String LIMIT = "The most rows to return; 1,000 by default.";

    @Rpc(
            name = "rewind.start",
            effect = CONTROL,
            traits = LIVE,
            errors = {BAD_VALUE, ILLEGAL_STATE})
    @Summary("Records every tick from now on, keeping the newest that fit.")
    record RewindStart(
            @Option("The most memory to take; 256 or an eighth of the free heap.") @Nullable
            Integer megabytes,

            @Option("The recording ends with this subscription's stream.") @Nullable
            String subscription)
            implements RpcCall<RecordingStatus> {}

    @Rpc(name = "rewind.stop", effect = CONTROL, traits = LIVE)
    @Summary("Stops recording.")
    record RewindStop(
            @Option("Also frees what was recorded.") boolean discard) implements RpcCall<RecordingStatus> {}

    @Rpc(name = "rewind.state", effect = DESCRIBE, traits = LIVE)
    @Summary("What is recorded, and what is left out.")
    record RewindState() implements RpcCall<RecordingStatus> {}

    /**
     * What a recording holds. An empty one has no first and last tick.
     *
     * @param revision changes when ticks are replaced by others of the same number
     * @param problem why recording stopped by itself
     * @param file on the game's machine, a copy that outlives the game
     */
    record RecordingStatus(
            boolean recording,
            @OrNull @KeyName("first") @Nullable Long firstTick,
            @OrNull @KeyName("last") @Nullable Long lastTick,
            int ticks,
            long skipped,
            long bytes,
            long capacity,
            long revision,
            List<String> omitted,
            @OrNull @Nullable String problem,
            @OrAbsent @Nullable String file) {
        public static final RecordingStatus NONE =
                new RecordingStatus(false, null, null, 0, 0, 0, 0, 0, List.of(), null, null);

        public boolean isEmpty() {
            return ticks == 0;
        }

        public long first() {
            return firstTick == null ? 0 : firstTick;
        }

        public long last() {
            return lastTick == null ? 0 : lastTick;
        }
    }

    @Rpc(
            name = "rewind.diff",
            effect = DESCRIBE,
            traits = LIVE,
            errors = {EXPIRED, ILLEGAL_STATE})
    @Summary("What differs between two recorded ticks.")
    record RewindDiff(
            @Param("The tick after the changes.") long to,

            @Option("The tick before them; by default the one recorded before.") @Nullable
            Long from,

            @Option(FILTER) @Nullable String filter,
            @Option(LIMIT) @Nullable Integer limit)
            implements RpcCall<TickDiff> {}

    record TickDiff(long from, long to, int total, List<RecordedChange> rows) {}

    @Rpc(name = "rewind.history", effect = DESCRIBE, traits = LIVE, errors = ILLEGAL_STATE)
    @Summary("The recorded changes to one entity, newest first.")
    record RewindHistory(
            @Param(ReadMessages.ENTITY) String entity,
            @Option(FILTER) @Nullable String filter,
            @Option(LIMIT) @Nullable Integer limit)
            implements RpcCall<RecordedChanges> {}

    /** Some changes, and whether there are more. */
    record RecordedChanges(boolean more, List<RecordedChange> rows) {}

    /** Only a change of a field has a path and values. */
    record RecordedChange(
            long tick,
            String entity,
            @OrNull @Nullable String name,
            String kind,
            String text,
            @OrAbsent @Nullable String component,
            @OrAbsent @Nullable String path,
            @OrAbsent @Nullable Value before,
            @OrAbsent @Nullable Value after) {}

    @Rpc(
            name = "rewind.save",
            effect = DESCRIBE,
            traits = LIVE,
            errors = {EXPIRED, ILLEGAL_STATE})
    @Summary("The recording as a file.")
    record RewindSave(
            @Option("A tick that it must reach back to; the first by default.") @Nullable
            Long from,

            @Option("A tick that it must reach; the last by default.") @Nullable
            Long to,

            @Option("Keeps the full path of each loaded scene, and not just its name.")
            boolean folders,

            @Option("Whether it holds the pictures of the game's window; true by default.") @Nullable
            Boolean pictures)
            implements RpcCall<SavedRecording> {
        public RewindSave(@Nullable Long from, @Nullable Long to, boolean folders) {
            this(from, to, folders, null);
        }
    }

    @SuppressWarnings("ArrayRecordComponent") // Bulk data that is handed over, never compared.
    record SavedRecording(long first, long last, int ticks, byte[] bytes) {}

    /** The picture of a tick. Failing that the nearest, or with {@code orLater} the next. */
    @Rpc(
            name = "rewind.picture",
            effect = DESCRIBE,
            traits = {LIVE, INTERNAL})
    record RewindPicture(long tick, @Option boolean orLater) implements RpcCall<PictureResult> {}

    /** A PNG image and the ticks that it shows; no data if there is none. */
    @SuppressWarnings("ArrayRecordComponent") // Bulk data that is handed over, never compared.
    record PictureResult(long first, long last, byte[] data) {}

    @Rpc(name = "rewind.restore", effect = WRITE, traits = LIVE)
    @Summary("Puts the world back as it was at a recorded tick, which starts a new epoch.")
    record RewindRestore(@Param("A recorded tick.") long tick) implements RpcCall<RestoreResult> {}

    /**
     * The outcome of a restore.
     *
     * @param exact false if the world differs from the recording
     * @param total how many things another engine could not put back, of which {@code missed} has the first, in words
     * @param handles the new handle of each entity that another engine had to make anew
     */
    record RestoreResult(
            long tick,
            long epoch,
            boolean exact,
            @OrAbsent @Nullable Integer total,
            @OrAbsent @Nullable List<String> missed,
            @OrAbsent @Nullable Map<String, String> handles) {}
}
