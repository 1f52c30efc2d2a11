package dev.espalier.ecs.internal.inspect.debug;

import dev.espalier.ecs.error.EcsException;
import dev.espalier.ecs.internal.access.LoopAccess;
import dev.espalier.ecs.internal.access.WorldAccess;
import dev.espalier.ecs.internal.access.WorldLookup;
import dev.espalier.ecs.internal.inspect.protocol.InspectionJob;
import dev.espalier.ecs.internal.inspect.query.FieldLocation;
import dev.espalier.reflect.internal.values.HandleBits;
import dev.espalier.reflect.value.Value;
import dev.espalier.reflect.value.ValueException;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Creates the jobs of the {@code debug} methods, off the game's thread, from params that have been checked. */
public record DebugJobs(WorldDebugger debugger, Value.Struct params) {
    private static final int DEFAULT_LOG_ROWS = 100;

    public InspectionJob setBreakpoint() {
        BreakpointStopMode stop = BreakpointStopMode.of(params.get("stop"));
        return atOnce(world -> Value.struct()
                .put("id", debugger.breakpoints.add(world, params.get("expr").asText(), stop, text("subscription")))
                .build());
    }

    public InspectionJob clear() {
        return atOnce(world -> {
            if (params.get("id").isNull()) {
                debugger.breakpoints.clear();
            } else {
                debugger.breakpoints.remove(params.get("id").asInt());
            }
            return Value.struct().build();
        });
    }

    public InspectionJob hits() {
        long id = number("id", -1);
        long after = number("after", 0);
        return copying(world -> {
            List<BreakpointSet.Hit> hits = debugger.breakpoints.hits();
            return () -> Value.items(hits.stream()
                    .filter(hit -> hit.number() > after && (id < 0 || hit.id() == id))
                    .map(BreakpointSet.Hit::describe)
                    .toList());
        });
    }

    public InspectionJob state() {
        return atOnce(world -> position(world)
                .put("paused", world.loop().isPaused() && world.loop().stepsLeft() == 0)
                .put("breakpoints", debugger.breakpoints.describe())
                .put("lastHit", debugger.breakpoints.lastHit())
                .build());
    }

    /** {@code timeoutNanos} is how long it waits for a system in a game that polls but does not tick. */
    public InspectionJob step(long timeoutNanos) {
        return new InspectionJob() {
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
                    debugger.stepper.endHold();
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

    public InspectionJob writers() {
        return atOnce(world -> {
            FieldLocation location = location(world);
            long entity = entity(world, location);
            long[] pinned = entity == HandleBits.NONE ? null : new long[] {entity};
            return debugger.monitors
                    .read(
                            key("writers", location, entity),
                            FieldWriterMonitor.class,
                            () -> new FieldWriterMonitor(alive(world, entity), location, pinned))
                    .describe();
        });
    }

    public InspectionJob plot() {
        return copying(world -> {
            FieldLocation location = location(world);
            long entity = entity(world, location);
            if (entity == HandleBits.NONE) {
                throw new EcsException(
                        EcsException.Reason.NO_SUCH_ENTITY, "name the entity whose " + location + " to plot");
            }
            return debugger.monitors
                    .read(
                            key("plot", location, entity),
                            FieldPlotMonitor.class,
                            () -> new FieldPlotMonitor(alive(world, entity), location, entity))
                    .read();
        });
    }

    public InspectionJob profile() {
        return copying(world -> debugger.monitors
                .read("profile", SystemTimeMonitor.class, SystemTimeMonitor::new)
                .read(world.loop().systems().stream()
                        .map(LoopAccess.SystemInfo::name)
                        .toList()));
    }

    public InspectionJob log() {
        Value given = params.get("kinds");
        Set<String> kinds = given.isNull()
                ? Set.copyOf(EventLogMonitor.KINDS)
                : given.asList().stream().map(Value::asText).collect(Collectors.toSet());
        if (!EventLogMonitor.KINDS.containsAll(kinds)) {
            throw ValueException.expected("kinds among " + String.join(", ", EventLogMonitor.KINDS), given);
        }
        String filter = text("filter");
        int limit = (int) number("limit", DEFAULT_LOG_ROWS);
        return copying(world -> debugger.monitors
                .read("log", EventLogMonitor.class, () -> new EventLogMonitor(world))
                .read(filter == null ? "" : filter, kinds, number("after", 0), limit));
    }

    private Value.Struct.Builder position(WorldAccess world) {
        return Value.struct().put("tick", world.loop().tick()).put("heldAfter", debugger.stepper.heldAfter());
    }

    private FieldLocation location(WorldAccess world) {
        return FieldLocation.parse(world.schema(), params.get("field").asText(), 0);
    }

    /** Returns 0 if the params name no entity. The entity may have been destroyed since its monitor was started. */
    private long entity(WorldAccess world, FieldLocation location) {
        String text = text("entity");
        if (location.isGlobal() || text == null) {
            return location.isGlobal() ? WorldAccess.GLOBALS : HandleBits.NONE;
        }
        return HandleBits.parse(text) == HandleBits.NONE ? WorldLookup.entity(world, text) : HandleBits.parse(text);
    }

    /** Refuses to start a monitor on a dead entity. */
    private static WorldAccess alive(WorldAccess world, long entity) {
        if (entity != HandleBits.NONE) {
            WorldLookup.entityOrGlobals(world, WorldLookup.text(entity));
        }
        return world;
    }

    private static String key(String monitor, FieldLocation location, long entity) {
        return monitor + " " + entity + " " + location;
    }

    private @Nullable String text(String key) {
        return params.get(key) instanceof Value.Text text ? text.value() : null;
    }

    private long number(String key, long otherwise) {
        return params.get(key).isNull() ? otherwise : params.get(key).asLong();
    }

    private static InspectionJob atOnce(Function<WorldAccess, Value> work) {
        return copying(world -> {
            Value result = work.apply(world);
            return () -> result;
        });
    }

    /** A job whose one step copies, and leaves the rest to another thread. */
    private static InspectionJob copying(Function<WorldAccess, Supplier<Value>> copy) {
        return new InspectionJob() {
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
