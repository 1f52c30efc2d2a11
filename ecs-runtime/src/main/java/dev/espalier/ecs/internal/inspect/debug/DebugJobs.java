package dev.espalier.ecs.internal.inspect.debug;

import static dev.espalier.ecs.internal.inspect.protocol.InspectionJob.atOnce;
import static dev.espalier.ecs.internal.inspect.protocol.InspectionJob.inOneStep;

import dev.espalier.ecs.error.EcsException;
import dev.espalier.ecs.internal.access.LoopAccess;
import dev.espalier.ecs.internal.access.WorldAccess;
import dev.espalier.ecs.internal.access.WorldLookup;
import dev.espalier.ecs.internal.inspect.protocol.DebugMessages.BreakpointHit;
import dev.espalier.ecs.internal.inspect.protocol.DebugMessages.BreakpointId;
import dev.espalier.ecs.internal.inspect.protocol.DebugMessages.DebugBreak;
import dev.espalier.ecs.internal.inspect.protocol.DebugMessages.DebugClear;
import dev.espalier.ecs.internal.inspect.protocol.DebugMessages.DebugHits;
import dev.espalier.ecs.internal.inspect.protocol.DebugMessages.DebugLog;
import dev.espalier.ecs.internal.inspect.protocol.DebugMessages.DebugPlot;
import dev.espalier.ecs.internal.inspect.protocol.DebugMessages.DebugStep;
import dev.espalier.ecs.internal.inspect.protocol.DebugMessages.DebugWriters;
import dev.espalier.ecs.internal.inspect.protocol.DebugMessages.DebuggerStatus;
import dev.espalier.ecs.internal.inspect.protocol.DebugMessages.FieldWriters;
import dev.espalier.ecs.internal.inspect.protocol.DebugMessages.FrameProfile;
import dev.espalier.ecs.internal.inspect.protocol.DebugMessages.LogPage;
import dev.espalier.ecs.internal.inspect.protocol.DebugMessages.LoopPosition;
import dev.espalier.ecs.internal.inspect.protocol.DebugMessages.PlotSeries;
import dev.espalier.ecs.internal.inspect.protocol.InspectionJob;
import dev.espalier.ecs.internal.inspect.protocol.StreamMessages.EmptyResult;
import dev.espalier.ecs.internal.inspect.query.FieldLocation;
import dev.espalier.reflect.internal.values.HandleBits;
import dev.espalier.reflect.value.Value;
import dev.espalier.reflect.value.ValueException;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Creates the jobs of the {@code debug} methods, off the game's thread. */
public record DebugJobs(WorldDebugger debugger) {
    private static final int DEFAULT_LOG_ROWS = 100;

    public InspectionJob<BreakpointId> setBreakpoint(DebugBreak call) {
        BreakpointStopMode stop = BreakpointStopMode.of(call.stop());
        return atOnce(
                world -> new BreakpointId(debugger.breakpoints.add(world, call.expr(), stop, call.subscription())));
    }

    public InspectionJob<EmptyResult> clear(DebugClear call) {
        return atOnce(world -> {
            if (call.id() == null) {
                debugger.breakpoints.clear();
            } else {
                debugger.breakpoints.remove(call.id());
            }
            return new EmptyResult();
        });
    }

    public InspectionJob<List<BreakpointHit>> hits(DebugHits call) {
        return inOneStep(world -> {
            List<BreakpointSet.Hit> hits = debugger.breakpoints.hits();
            return () -> hits.stream()
                    .filter(hit -> hit.number() > call.after() && (call.id() == null || hit.id() == call.id()))
                    .map(BreakpointSet.Hit::describe)
                    .toList();
        });
    }

    public InspectionJob<DebuggerStatus> state() {
        return atOnce(world -> new DebuggerStatus(
                position(world),
                world.loop().isPaused() && world.loop().stepsLeft() == 0,
                debugger.breakpoints.describe(),
                debugger.breakpoints.lastHit()));
    }

    /** {@code timeoutNanos} is how long it waits for a system in a game that polls but does not tick. */
    public InspectionJob<LoopPosition> step(DebugStep call, long timeoutNanos) {
        return new InspectionJob<>() {
            private boolean asked;
            private long askedAt;
            private @Nullable LoopPosition result;

            @Override
            public boolean step(WorldAccess world, long deadline) {
                if (!asked) {
                    asked = true;
                    askedAt = System.nanoTime();
                    debugger.stepper.step(call.subscription());
                } else if (!debugger.stepper.isPending()) {
                    result = position(world);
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
            public LoopPosition finish() {
                return Objects.requireNonNull(result);
            }
        };
    }

    public InspectionJob<FieldWriters> writers(DebugWriters call) {
        return atOnce(world -> {
            FieldLocation location = FieldLocation.parse(world.schema(), call.field(), 0);
            long entity = entity(world, location, call.entity());
            long[] pinned = entity == HandleBits.NONE ? null : new long[] {entity};
            return debugger.monitors
                    .read(
                            key("writers", location, entity),
                            FieldWriterMonitor.class,
                            () -> new FieldWriterMonitor(alive(world, entity), location, pinned))
                    .describe();
        });
    }

    public InspectionJob<PlotSeries> plot(DebugPlot call) {
        return atOnce(world -> {
            FieldLocation location = FieldLocation.parse(world.schema(), call.field(), 0);
            long entity = entity(world, location, call.entity());
            if (entity == HandleBits.NONE) {
                throw new EcsException(
                        EcsException.Reason.NO_SUCH_ENTITY, "name the entity whose " + location + " to plot");
            }
            return debugger.monitors
                    .read(
                            key("plot", location, entity),
                            FieldPlotMonitor.class,
                            () -> FieldPlotMonitor.ofComponent(alive(world, entity), location, entity))
                    .read();
        });
    }

    /** Plots any number. The name tells it from others. */
    public InspectionJob<PlotSeries> plot(String name, Function<WorldAccess, Value> sampler) {
        return atOnce(world -> debugger.monitors
                .read(
                        "plot of " + name,
                        FieldPlotMonitor.class,
                        () -> new FieldPlotMonitor(world, name, () -> sampler.apply(world)))
                .read());
    }

    public InspectionJob<FrameProfile> profile() {
        return inOneStep(world -> debugger.monitors
                .read("profile", SystemTimeMonitor.class, SystemTimeMonitor::new)
                .read(world.loop().systems().stream()
                        .map(LoopAccess.SystemInfo::name)
                        .toList()));
    }

    public InspectionJob<LogPage> log(DebugLog call) {
        List<String> kinds = Objects.requireNonNullElse(call.kinds(), EventLogMonitor.KINDS);
        if (!EventLogMonitor.KINDS.containsAll(kinds)) {
            Value given = Value.items(kinds.stream().map(Value::of).toList());
            throw ValueException.expected("kinds among " + String.join(", ", EventLogMonitor.KINDS), given);
        }
        String filter = Objects.requireNonNullElse(call.filter(), "");
        int limit = Objects.requireNonNullElse(call.limit(), DEFAULT_LOG_ROWS);
        return inOneStep(world -> debugger.monitors
                .read("log", EventLogMonitor.class, () -> new EventLogMonitor(world))
                .read(filter, Set.copyOf(kinds), call.after(), limit));
    }

    private LoopPosition position(WorldAccess world) {
        return new LoopPosition(world.loop().tick(), debugger.stepper.heldAfter());
    }

    /** Returns 0 if the params name no entity. The entity may have been destroyed since its monitor was started. */
    private static long entity(WorldAccess world, FieldLocation location, @Nullable String text) {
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
}
