package dev.espalier.ecs.internal.record;

import dev.espalier.ecs.World;
import dev.espalier.ecs.error.EcsException;
import dev.espalier.ecs.internal.access.WorldAccess;
import dev.espalier.ecs.internal.job.Job;
import dev.espalier.ecs.internal.local.LocalWorld;
import dev.espalier.reflect.Registry;
import dev.espalier.reflect.schema.Schema;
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
public record RewindJobs(Rewinder rewinder, String name, Value.Struct params) {
    public Job start() {
        Value megabytes = params.get("megabytes");
        return new Start(Rewinder.capacity(megabytes.isNull() ? null : megabytes.asInt()));
    }

    public Job stop() {
        boolean discard = params.get("discard").equals(Value.of(true));
        return new Job() {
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

    public Job state() {
        return new Aside(() -> new Job.Output(rewinder.state()));
    }

    public Job diff() {
        return new Aside(() -> new Job.Output(
                comparison().between(tick("from"), params.get("to").asLong())));
    }

    public Job history() {
        return new Aside(
                () -> new Job.Output(comparison().historyOf(params.get("entity").asText())));
    }

    private Comparison comparison() {
        Value limit = params.get("limit");
        return new Comparison(
                rewinder.recording(name),
                params.get("filter") instanceof Value.Text filter ? filter.value() : "",
                limit.isNull() ? Comparison.DEFAULT_LIMIT : limit.asInt());
    }

    public Job save() {
        return new Aside(() -> {
            Recording all = rewinder.recording(name);
            Long from = tick("from");
            Long to = tick("to");
            Recording part = all.around(from == null ? all.first() : from, to == null ? all.last() : to);
            Value result = Value.struct()
                    .put("first", part.first())
                    .put("last", part.last())
                    .put("ticks", part.size())
                    .build();
            return new Job.Output(
                    result,
                    RecordingFile.write(params.get("folders").equals(Value.of(true)) ? part : part.withoutFolders()));
        });
    }

    /** {@code midTick} is asked on the world's thread, and {@code afterwards} runs there. */
    public Job restore(BooleanSupplier midTick, Runnable afterwards) {
        return new Restore(midTick, afterwards);
    }

    private @Nullable Long tick(String key) {
        return params.get(key).isNull() ? null : params.get(key).asLong();
    }

    /** A job that does all its work off the world's thread. */
    private record Aside(Supplier<Output> work) implements Job {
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
    private final class Start implements Job {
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
            Schema schema = world.schema();
            // A trial run, so that the first tick does not wait for classes to load.
            preparations.add(() -> {
                new Capture(LocalWorld.of(new World()), new ObjectIds()).take();
                Omissions.of(schema, registry, schema.types());
                var unused = schema.toValue();
            });
            Stream.concat(world.pools().stream(), world.globals().stream()).forEach(pool -> {
                TypeDef type = pool.type();
                Class<?> javaType = pool.javaType();
                preparations.add(() -> new PoolCapture(registry, type, javaType));
            });
            return false;
        }

        @Override
        public boolean needsDigest() {
            return !preparations.isEmpty();
        }

        @Override
        public void digest() {
            preparations.forEach(Runnable::run);
            preparations.clear();
        }

        @Override
        public Output finish() {
            return new Output(rewinder.state());
        }
    }

    /** Reads the tick off the world's thread, and then restores it in one step. */
    private final class Restore implements Job {
        private final BooleanSupplier midTick;
        private final Runnable afterwards;
        private Snapshot target = Snapshot.EMPTY;
        private boolean read;
        private boolean exact;

        Restore(BooleanSupplier midTick, Runnable afterwards) {
            this.midTick = midTick;
            this.afterwards = afterwards;
        }

        @Override
        public boolean needsDigest() {
            return !read;
        }

        @Override
        public void digest() {
            target =
                    new Playback(rewinder.recording(name)).at(params.get("tick").asLong());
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
