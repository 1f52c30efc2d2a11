package dev.espalier.ecs.internal.inspect.protocol;

import dev.espalier.ecs.internal.access.WorldAccess;
import dev.espalier.reflect.Registry;
import dev.espalier.reflect.schema.Schema;
import java.util.Objects;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * One run of one protocol method, in three stages: it is made off the game's thread, where it parses its input;
 * it steps at the world's sync points; and it finishes off the game's thread, where it sorts and formats. Any stage
 * may refuse with an {@code EcsException} or a {@code ValueException}.
 */
public interface InspectionJob<R> {
    /** A job that is done in one step. Its result must not change afterwards, since another thread encodes it. */
    static <R> InspectionJob<R> atOnce(Function<WorldAccess, R> work) {
        return inOneStep(world -> {
            R result = work.apply(world);
            return () -> result;
        });
    }

    /** A job whose one step gives the rest of the work, which is done off the game's thread. */
    static <R> InspectionJob<R> inOneStep(Function<WorldAccess, Supplier<R>> work) {
        return new InspectionJob<>() {
            private @Nullable Supplier<R> rest;

            @Override
            public boolean step(WorldAccess world, long deadline) {
                rest = work.apply(world);
                return true;
            }

            @Override
            public R finish() {
                return Objects.requireNonNull(rest).get();
            }
        };
    }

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
    R finish();
}
