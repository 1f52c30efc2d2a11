package dev.espalier.ecs.internal.inspect.protocol;

import dev.espalier.ecs.internal.access.WorldAccess;
import dev.espalier.reflect.Registry;
import dev.espalier.reflect.schema.Schema;
import dev.espalier.reflect.value.Value;

/**
 * One run of one protocol method, in three stages: it is made off the game's thread, where it parses its input;
 * it steps at the world's sync points; and it finishes off the game's thread, where it sorts and encodes. Any stage
 * may refuse with an {@code EcsException} or a {@code ValueException}.
 */
public interface InspectionJob {
    /** Runs off the game's thread before the first step, to make the field accessors that the steps will use. */
    default void prepare(Schema schema, Registry registry) {}

    /**
     * Does the next part on the world's thread, and says whether that was the last. A read stops soon after {@link
     * System#nanoTime} passes the deadline, always having made some progress. A write or a pack does all at once.
     */
    boolean step(WorldAccess world, long deadline);

    /** Runs off the game's thread between steps, for heavy work that the next step depends on, such as a sort. */
    default void processOffThread() {}

    /** Whether {@link #processOffThread} must run before the next step. */
    default boolean needsOffThreadWork() {
        return false;
    }

    /** Makes the result from what the steps gathered. It must not touch the world. */
    Output finish();

    /** A result, and the binary data that goes with it. */
    @SuppressWarnings("ArrayRecordComponent") // Bulk data that is handed over, never compared.
    record Output(Value result, byte[] data) {
        public Output(Value result) {
            this(result, new byte[0]);
        }
    }
}
