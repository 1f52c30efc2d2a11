package dev.espalier.ecs.internal.debug;

import dev.espalier.ecs.error.EcsException;
import dev.espalier.ecs.internal.access.Lookup;
import dev.espalier.ecs.internal.access.LoopAccess;
import dev.espalier.ecs.internal.access.WorldAccess;
import dev.espalier.ecs.internal.job.Job;
import dev.espalier.ecs.internal.query.Spot;
import dev.espalier.reflect.internal.tree.Handles;
import dev.espalier.reflect.value.Value;
import dev.espalier.reflect.value.ValueException;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Creates the jobs of the {@code debug} methods, off the game's thread, from params that have been checked. */
public record DebugJobs(Debugger debugger, Value.Struct params) {
    private static final int DEFAULT_LOG_ROWS = 100;

    public Job setBreakpoint() {
        Stop stop = Stop.of(params.get("stop"));
        return atOnce(world -> Value.struct()
                .put("id", debugger.breakpoints.add(world, params.get("expr").asText(), stop, text("subscription")))
                .build());
    }

    public Job clear() {
        return atOnce(world -> {
            if (params.get("id").isNull()) {
                debugger.breakpoints.clear();
            } else {
                debugger.breakpoints.remove(params.get("id").asInt());
            }
            return Value.struct().build();
        });
    }

    public Job hits() {
        long id = number("id", -1);
        long after = number("after", 0);
        return copying(world -> {
            List<Breakpoints.Hit> hits = debugger.breakpoints.hits();
            return () -> Value.items(hits.stream()
                    .filter(hit -> hit.number() > after && (id < 0 || hit.id() == id))
                    .map(Breakpoints.Hit::describe)
                    .toList());
        });
    }

    public Job state() {
        return atOnce(world -> position(world)
                .put("paused", world.loop().isPaused() && world.loop().stepsLeft() == 0)
                .put("breakpoints", debugger.breakpoints.describe())
                .put("lastHit", debugger.breakpoints.lastHit())
                .build());
    }

    /** {@code timeoutNanos} is how long it waits for a system in a game that polls but does not tick. */
    public Job step(long timeoutNanos) {
        return new Job() {
            private boolean asked;
            private long askedAt;
            private Value result = Value.ofNull();

            @Override
            public boolean step(WorldAccess world, long deadline) {
                if (!asked) {
                    asked = true;
                    askedAt = System.nanoTime();
                    debugger.stepper.step(text("subscription"));
                } else if (!debugger.stepper.isPending()) {
                    result = position(world).build();
                    return true;
                } else if (System.nanoTime() - askedAt > timeoutNanos) {
                    debugger.stepper.letGo();
                    world.loop().setPaused(true);
                    throw new EcsException(
                            EcsException.Reason.ILLEGAL_STATE,
                            "the game polls the inspector but runs no system of this world");
                }
                return false;
            }

            @Override
            public Output finish() {
                return new Output(result);
            }
        };
    }

    public Job writers() {
        return atOnce(world -> {
            Spot spot = spot(world);
            long entity = entity(world, spot);
            long[] pinned = entity == Handles.NONE ? null : new long[] {entity};
            return debugger.gauges
                    .read(
                            key("writers", spot, entity),
                            Writers.class,
                            () -> new Writers(alive(world, entity), spot, pinned))
                    .describe();
        });
    }

    public Job plot() {
        return copying(world -> {
            Spot spot = spot(world);
            long entity = entity(world, spot);
            if (entity == Handles.NONE) {
                throw new EcsException(
                        EcsException.Reason.NO_SUCH_ENTITY, "name the entity whose " + spot + " to plot");
            }
            return debugger.gauges
                    .read(key("plot", spot, entity), Plot.class, () -> new Plot(alive(world, entity), spot, entity))
                    .read();
        });
    }

    public Job profile() {
        return copying(world -> debugger.gauges
                .read("profile", Profile.class, Profile::new)
                .read(world.loop().systems().stream()
                        .map(LoopAccess.SystemInfo::name)
                        .toList()));
    }

    public Job log() {
        Value given = params.get("kinds");
        Set<String> kinds = given.isNull()
                ? Set.copyOf(Log.KINDS)
                : given.asList().stream().map(Value::asText).collect(Collectors.toSet());
        if (!Log.KINDS.containsAll(kinds)) {
            throw ValueException.expected("kinds among " + String.join(", ", Log.KINDS), given);
        }
        String filter = text("filter");
        int limit = (int) number("limit", DEFAULT_LOG_ROWS);
        return copying(world -> debugger.gauges
                .read("log", Log.class, () -> new Log(world))
                .read(filter == null ? "" : filter, kinds, number("after", 0), limit));
    }

    private Value.Struct.Builder position(WorldAccess world) {
        return Value.struct().put("tick", world.loop().tick()).put("heldAfter", debugger.stepper.heldAfter());
    }

    private Spot spot(WorldAccess world) {
        return Spot.parse(world.schema(), params.get("field").asText(), 0);
    }

    /** Returns 0 if the params name no entity. The entity may have been destroyed since its monitor was started. */
    private long entity(WorldAccess world, Spot spot) {
        String text = text("entity");
        if (spot.isGlobal() || text == null) {
            return spot.isGlobal() ? WorldAccess.GLOBALS : Handles.NONE;
        }
        return Handles.parse(text) == Handles.NONE ? Lookup.entity(world, text) : Handles.parse(text);
    }

    /** Refuses to start a monitor on a dead entity. */
    private static WorldAccess alive(WorldAccess world, long entity) {
        if (entity != Handles.NONE) {
            Lookup.entityOrGlobals(world, Lookup.text(entity));
        }
        return world;
    }

    private static String key(String gauge, Spot spot, long entity) {
        return gauge + " " + entity + " " + spot;
    }

    private @Nullable String text(String key) {
        return params.get(key) instanceof Value.Text text ? text.value() : null;
    }

    private long number(String key, long otherwise) {
        return params.get(key).isNull() ? otherwise : params.get(key).asLong();
    }

    private static Job atOnce(Function<WorldAccess, Value> work) {
        return copying(world -> {
            Value result = work.apply(world);
            return () -> result;
        });
    }

    /** A job whose one step copies, and leaves the rest to another thread. */
    private static Job copying(Function<WorldAccess, Supplier<Value>> copy) {
        return new Job() {
            private Supplier<Value> result = Value::ofNull;

            @Override
            public boolean step(WorldAccess world, long deadline) {
                result = copy.apply(world);
                return true;
            }

            @Override
            public Output finish() {
                return new Output(result.get());
            }
        };
    }
}
