package dev.espalier.ecs.internal.inspect.rewind;

import static dev.espalier.ecs.internal.inspect.protocol.InspectionJob.inOneStep;

import dev.espalier.ecs.error.EcsException;
import dev.espalier.ecs.internal.access.WorldAccess;
import dev.espalier.ecs.internal.inspect.protocol.InspectionJob;
import dev.espalier.ecs.internal.inspect.protocol.RewindMessages.PictureResult;
import dev.espalier.ecs.internal.inspect.protocol.RewindMessages.RecordedChanges;
import dev.espalier.ecs.internal.inspect.protocol.RewindMessages.RecordingStatus;
import dev.espalier.ecs.internal.inspect.protocol.RewindMessages.RestoreResult;
import dev.espalier.ecs.internal.inspect.protocol.RewindMessages.RewindDiff;
import dev.espalier.ecs.internal.inspect.protocol.RewindMessages.RewindHistory;
import dev.espalier.ecs.internal.inspect.protocol.RewindMessages.RewindPicture;
import dev.espalier.ecs.internal.inspect.protocol.RewindMessages.RewindRestore;
import dev.espalier.ecs.internal.inspect.protocol.RewindMessages.RewindSave;
import dev.espalier.ecs.internal.inspect.protocol.RewindMessages.RewindStart;
import dev.espalier.ecs.internal.inspect.protocol.RewindMessages.RewindStop;
import dev.espalier.ecs.internal.inspect.protocol.RewindMessages.SavedRecording;
import dev.espalier.ecs.internal.inspect.protocol.RewindMessages.TickDiff;
import dev.espalier.reflect.Registry;
import dev.espalier.reflect.schema.TypeDef;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.function.BooleanSupplier;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Creates the jobs of the {@code rewind} methods. Those that only read the recording never need the world's thread, so
 * they work on a game that hangs.
 *
 * @param name the name under which the world is served
 */
public record RewindJobs(RewindController rewinder, String name) {
    public InspectionJob<RecordingStatus> start(RewindStart call) {
        return new Start(RewindController.capacity(call.megabytes()), call.subscription());
    }

    public InspectionJob<RecordingStatus> stop(RewindStop call) {
        return inOneStep(world -> {
            if (call.discard()) {
                rewinder.close();
            } else {
                rewinder.stop();
            }
            return rewinder::state;
        });
    }

    public InspectionJob<RecordingStatus> state() {
        return offThread(rewinder::state);
    }

    public InspectionJob<TickDiff> diff(RewindDiff call) {
        return offThread(() -> comparison(call.filter(), call.limit()).between(call.from(), call.to()));
    }

    public InspectionJob<RecordedChanges> history(RewindHistory call) {
        return offThread(() -> comparison(call.filter(), call.limit()).historyOf(call.entity()));
    }

    private RecordingDiff comparison(@Nullable String filter, @Nullable Integer limit) {
        return new RecordingDiff(
                rewinder.recording(name),
                filter == null ? "" : filter,
                limit == null ? RecordingDiff.DEFAULT_LIMIT : limit);
    }

    public InspectionJob<SavedRecording> save(RewindSave call) {
        return offThread(() -> {
            Recording all = rewinder.recording(name);
            Recording part = all.around(
                    call.from() == null ? all.first() : call.from(), call.to() == null ? all.last() : call.to());
            if (!Boolean.FALSE.equals(call.pictures())) {
                part = part.withPictures(rewinder.pictures());
            }
            byte[] file = RecordingFile.write(call.folders() ? part : part.withoutFolders());
            return new SavedRecording(part.first(), part.last(), part.size(), file);
        });
    }

    public InspectionJob<PictureResult> picture(RewindPicture call) {
        return offThread(() -> {
            List<RecordedPicture> all = rewinder.pictures();
            Optional<RecordedPicture> found = call.orLater()
                    ? all.stream().filter(it -> it.last() >= call.tick()).findFirst()
                    : RecordedPicture.nearest(all, call.tick());
            return found.map(it -> new PictureResult(it.first(), it.last(), it.png()))
                    .orElse(new PictureResult(0, 0, new byte[0]));
        });
    }

    /** {@code midTick} is asked on the world's thread, and {@code afterwards} runs there. */
    public InspectionJob<RestoreResult> restore(RewindRestore call, BooleanSupplier midTick, Runnable afterwards) {

        return new Restore(call.tick(), midTick, afterwards);
    }

    private static <R> InspectionJob<R> offThread(Supplier<R> work) {
        return inOneStep(world -> work);
    }

    /** Lists the classes, makes their accessors off the world's thread, and only then starts. */
    private final class Start implements InspectionJob<RecordingStatus> {
        private final long bytes;
        private final @Nullable String holder;
        private final List<Runnable> preparations = new ArrayList<>();
        private boolean listed;

        Start(long bytes, @Nullable String holder) {
            this.holder = holder;
            this.bytes = bytes;
        }

        @Override
        public boolean step(WorldAccess world, long deadline) {
            if (listed) {
                rewinder.start(name, bytes, holder);
                return true;
            }
            listed = true;
            Registry registry = world.registry();
            Stream.concat(world.pools().stream(), world.globals().stream()).forEach(pool -> {
                TypeDef type = pool.type();
                Class<?> javaType = pool.javaType();
                preparations.add(() -> new PoolCapture(registry, type, javaType));
            });
            return false;
        }

        @Override
        public boolean needsOffThreadWork() {
            return !preparations.isEmpty();
        }

        @Override
        public void processOffThread() {
            preparations.forEach(Runnable::run);
            preparations.clear();
        }

        @Override
        public RecordingStatus finish() {
            return rewinder.state();
        }
    }

    /** Reads the tick off the world's thread, and then restores it in one step. */
    private final class Restore implements InspectionJob<RestoreResult> {
        private final long tick;
        private final BooleanSupplier midTick;
        private final Runnable afterwards;
        private TickSnapshot target = TickSnapshot.EMPTY;
        private boolean read;
        private @Nullable RestoreResult result;

        Restore(long tick, BooleanSupplier midTick, Runnable afterwards) {
            this.tick = tick;
            this.midTick = midTick;
            this.afterwards = afterwards;
        }

        @Override
        public boolean needsOffThreadWork() {
            return !read;
        }

        @Override
        public void processOffThread() {
            target = new RecordingPlayback(rewinder.recording(name)).at(tick);
            read = true;
        }

        @Override
        public boolean step(WorldAccess world, long deadline) {
            if (midTick.getAsBoolean()) {
                throw new EcsException(
                        EcsException.Reason.ILLEGAL_STATE,
                        "the game is held between two systems; step to the end of the tick, and then restore");
            }
            result = rewinder.restore(target);
            afterwards.run();
            return true;
        }

        @Override
        public RestoreResult finish() {
            return Objects.requireNonNull(result);
        }
    }
}
