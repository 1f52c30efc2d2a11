package dev.espalier.ecs.internal.inspect.rewind;

import dev.espalier.ecs.error.EcsException;
import dev.espalier.ecs.internal.access.WorldAccess;
import dev.espalier.ecs.internal.inspect.protocol.InspectionJob;
import dev.espalier.reflect.Registry;
import dev.espalier.reflect.schema.TypeDef;
import dev.espalier.reflect.value.Value;
import java.util.ArrayList;
import java.util.List;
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
public record RewindJobs(RewindController rewinder, String name, Value.Struct params) {
    public InspectionJob start() {
        Value megabytes = params.get("megabytes");
        return new Start(RewindController.capacity(megabytes.isNull() ? null : megabytes.asInt()));
    }

    public InspectionJob stop() {
        boolean discard = params.get("discard").equals(Value.of(true));
        return new InspectionJob() {
            @Override
            public boolean step(WorldAccess world, long deadline) {
                if (discard) {
                    rewinder.close();
                } else {
                    rewinder.stop();
                }
                return true;
            }

            @Override
            public Output finish() {
                return new Output(rewinder.state());
            }
        };
    }

    public InspectionJob state() {
        return new OffThreadJob(() -> new InspectionJob.Output(rewinder.state()));
    }

    public InspectionJob diff() {
        return new OffThreadJob(() -> new InspectionJob.Output(
                comparison().between(tick("from"), params.get("to").asLong())));
    }

    public InspectionJob history() {
        return new OffThreadJob(() -> new InspectionJob.Output(
                comparison().historyOf(params.get("entity").asText())));
    }

    private RecordingDiff comparison() {
        Value limit = params.get("limit");
        return new RecordingDiff(
                rewinder.recording(name),
                params.get("filter") instanceof Value.Text filter ? filter.value() : "",
                limit.isNull() ? RecordingDiff.DEFAULT_LIMIT : limit.asInt());
    }

    public InspectionJob save() {
        return new OffThreadJob(() -> {
            Recording all = rewinder.recording(name);
            Long from = tick("from");
            Long to = tick("to");
            Recording part = all.around(from == null ? all.first() : from, to == null ? all.last() : to);
            Value result = Value.struct()
                    .put("first", part.first())
                    .put("last", part.last())
                    .put("ticks", part.size())
                    .build();
            return new InspectionJob.Output(
                    result,
                    RecordingFile.write(params.get("folders").equals(Value.of(true)) ? part : part.withoutFolders()));
        });
    }

    /** {@code midTick} is asked on the world's thread, and {@code afterwards} runs there. */
    public InspectionJob restore(BooleanSupplier midTick, Runnable afterwards) {
        return new Restore(midTick, afterwards);
    }

    private @Nullable Long tick(String key) {
        return params.get(key).isNull() ? null : params.get(key).asLong();
    }

    /** A job that does all its work off the world's thread. */
    private record OffThreadJob(Supplier<Output> work) implements InspectionJob {
        @Override
        public boolean step(WorldAccess world, long deadline) {
            return true;
        }

        @Override
        public Output finish() {
            return work.get();
        }
    }

    /** Lists the classes, makes their accessors off the world's thread, and only then starts. */
    private final class Start implements InspectionJob {
        private final long bytes;
        private final List<Runnable> preparations = new ArrayList<>();
        private boolean listed;

        Start(long bytes) {
            this.bytes = bytes;
        }

        @Override
        public boolean step(WorldAccess world, long deadline) {
            if (listed) {
                rewinder.start(bytes, params.get("subscription") instanceof Value.Text id ? id.value() : null);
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
        public Output finish() {
            return new Output(rewinder.state());
        }
    }

    /** Reads the tick off the world's thread, and then restores it in one step. */
    private final class Restore implements InspectionJob {
        private final BooleanSupplier midTick;
        private final Runnable afterwards;
        private TickSnapshot target = TickSnapshot.EMPTY;
        private boolean read;
        private boolean exact;

        Restore(BooleanSupplier midTick, Runnable afterwards) {
            this.midTick = midTick;
            this.afterwards = afterwards;
        }

        @Override
        public boolean needsOffThreadWork() {
            return !read;
        }

        @Override
        public void processOffThread() {
            target = new RecordingPlayback(rewinder.recording(name))
                    .at(params.get("tick").asLong());
            read = true;
        }

        @Override
        public boolean step(WorldAccess world, long deadline) {
            if (midTick.getAsBoolean()) {
                throw new EcsException(
                        EcsException.Reason.ILLEGAL_STATE,
                        "the game is held between two systems; step to the end of the tick, and then restore");
            }
            exact = rewinder.restore(target);
            afterwards.run();
            return true;
        }

        @Override
        public Output finish() {
            return new Output(Value.struct()
                    .put("tick", target.tick())
                    .put("epoch", rewinder.epoch())
                    .put("exact", exact)
                    .build());
        }
    }
}
