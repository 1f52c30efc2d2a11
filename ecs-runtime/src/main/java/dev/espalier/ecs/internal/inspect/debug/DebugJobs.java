package dev.espalier.ecs.internal.inspect.debug;

import static dev.espalier.ecs.internal.inspect.protocol.InspectionJob.atOnce;
import static dev.espalier.ecs.internal.inspect.protocol.InspectionJob.inOneStep;

import dev.espalier.ecs.error.EcsException;
import dev.espalier.ecs.internal.access.LoopAccess;
import dev.espalier.ecs.internal.access.WorldAccess;
import dev.espalier.ecs.internal.access.WorldLookup;
import dev.espalier.ecs.internal.inspect.objects.ObjectFieldAddress;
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
import dev.espalier.ecs.internal.inspect.protocol.DebugMessages.RethrowResult;
import dev.espalier.ecs.internal.inspect.protocol.InspectionJob;
import dev.espalier.ecs.internal.inspect.protocol.StreamMessages.EmptyResult;
import dev.espalier.ecs.internal.inspect.query.BreakpointTrigger;
import dev.espalier.ecs.internal.inspect.query.FieldLocation;
import dev.espalier.reflect.internal.values.HandleBits;
import dev.espalier.reflect.value.Value;
import dev.espalier.reflect.value.ValueException;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Creates the jobs of the {@code debug} methods, off the game's thread. */
public record DebugJobs(WorldDebugger debugger) {
    private static final int DEFAULT_LOG_ROWS = 100;
    private static final Pattern CHANGED = Pattern.compile("changed\\s*+\\((.*)\\)");

    public InspectionJob<BreakpointId> setBreakpoint(DebugBreak call) {
        BreakpointStopMode stop = BreakpointStopMode.of(call.stop());
        Matcher changed = CHANGED.matcher(call.expr().strip());
        ObjectFieldAddress field =
                changed.matches() ? ObjectFieldAddress.parse(debugger.context.classes(), changed.group(1)) : null;
        int[] id = {0};
        return until(world -> {
            if (id[0] == 0) {
                id[0] = debugger.breakpoints.add(debugger.context, call.expr(), field, stop, call.subscription());
            }
            return debugger.breakpoints.arm(id[0]) ? new BreakpointId(id[0]) : null;
        });
    }

    /** A job that asks at each sync point, until the answer is not null. */
    private static <R> InspectionJob<R> until(Function<WorldAccess, @Nullable R> question) {
        return new InspectionJob<>() {
            private @Nullable R answer;

            @Override
            public boolean step(WorldAccess world, long deadline) {
                answer = question.apply(world);
                return answer != null;
            }

            @Override
            public R finish() {
                return Objects.requireNonNull(answer);
            }
        };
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
                debugger.breakpoints.lastHit(),
                debugger.crash.describe()));
    }

    public InspectionJob<RethrowResult> rethrow() {
        return atOnce(world -> new RethrowResult(debugger.crash.rethrow()));
    }

    public InspectionJob<EmptyResult> undo() {
        return atOnce(world -> {
            world.loop().recentEdits().undoNewest();
            return new EmptyResult();
        });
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
        ChangeDetector.Context context = debugger.context;
        int lines = FieldWriterMonitor.MAX_LINES_A_CHECK;
        ObjectFieldAddress field = ObjectFieldAddress.parse(context.classes(), call.field());
        if (field != null) {
            return until(
                    world -> writers("writers of " + field, () -> new ObjectChangeDetector(context, lines, field)));
        }
        return until(world -> {
            FieldLocation location = FieldLocation.parse(world.schema(), call.field(), 0);
            long entity = entity(world, location, call.entity());
            BreakpointTrigger changed = new BreakpointTrigger(BreakpointTrigger.Kind.CHANGED, location, null);
            return writers(key("writers", location, entity), () -> {
                var unused = alive(world, entity);
                return new TriggerDetector(
                        context, lines, changed, entity == HandleBits.NONE ? null : new long[] {entity});
            });
        });
    }

    private @Nullable FieldWriters writers(String key, Supplier<ChangeDetector> detector) {
        FieldWriterMonitor monitor =
                debugger.monitors.read(key, FieldWriterMonitor.class, () -> new FieldWriterMonitor(detector.get()));
        return monitor.isReady() ? monitor.describe() : null;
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
