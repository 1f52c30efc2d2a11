package dev.espalier.ecs.internal.inspect.protocol;

import static dev.espalier.ecs.internal.inspect.protocol.MethodEffect.CONTROL;
import static dev.espalier.ecs.internal.inspect.protocol.MethodEffect.READ;
import static dev.espalier.ecs.internal.inspect.protocol.MethodEffect.WRITE;
import static dev.espalier.ecs.internal.inspect.protocol.Rpc.Trait.LIVE;
import static dev.espalier.ecs.internal.inspect.protocol.RpcErrorCode.ILLEGAL_STATE;
import static dev.espalier.ecs.internal.inspect.protocol.RpcErrorCode.NO_SUCH_MEMBER;

import dev.espalier.ecs.internal.inspect.protocol.Rpc.Inline;
import dev.espalier.ecs.internal.inspect.protocol.Rpc.KeyName;
import dev.espalier.ecs.internal.inspect.protocol.Rpc.Option;
import dev.espalier.ecs.internal.inspect.protocol.Rpc.OrAbsent;
import dev.espalier.ecs.internal.inspect.protocol.Rpc.OrNull;
import dev.espalier.ecs.internal.inspect.protocol.Rpc.Param;
import dev.espalier.ecs.internal.inspect.protocol.Rpc.Summary;
import dev.espalier.ecs.internal.inspect.protocol.StreamMessages.EmptyResult;
import dev.espalier.reflect.value.Value;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The debugger's methods, and their results. */
public interface DebugMessages {
    String HOLDER = "It ends, with its pause, when this subscription's stream does.";
    String FIELD = "As in a query: Health.hp, or Rules#.speed.";
    String AFTER = "Only rows with a higher number.";
    String TRIGGER = "A query that an entity starts to match; or changed(Type.path), added(Type), removed(Type),"
            + " created() or destroyed(), which a query may follow; changed(root/path) for any object; or threw().";
    String THREW = "threw()";

    /**
     * The code to which a change is attributed.
     *
     * @param tick the world's tick count as that code saw it
     * @param by {@code system}, {@code edit}, {@code outside} or {@code unknown}; only the first has a {@code system}
     */
    record ChangeAuthor(long tick, @OrNull @Nullable String system, String by) {}

    /**
     * A change to an entity, or to an object, whose root stands for the component. A value is absent where the component
     * was, or where it is not known.
     *
     * @param at the innermost place of the stack that is in the game's own code
     * @param stack innermost first; empty if the write itself was not seen
     */
    record ObservedChange(
            @OrNull @Nullable String entity,
            @OrNull @Nullable String name,
            String kind,
            @OrAbsent @Nullable String component,
            @OrAbsent @Nullable String path,
            @OrAbsent @Nullable Value old,
            @OrAbsent @KeyName("new") @Nullable Value now,
            @OrNull @Nullable SourcePlace at,
            List<SourcePlace> stack) {}

    @Rpc(name = "debug.break", effect = CONTROL, traits = LIVE)
    @Summary("Sets a breakpoint on data.")
    record DebugBreak(
            @Param(TRIGGER) String expr,

            @Option("tick, the default, to pause at its end; system; or never.") @Nullable
            String stop,

            @Option(HOLDER) @Nullable String subscription)
            implements RpcCall<BreakpointId> {}

    record BreakpointId(int id) {}

    @Rpc(name = "debug.hits", effect = READ, traits = LIVE)
    @Summary("The latest hits of breakpoints, oldest first.")
    record DebugHits(
            @Option("Only this breakpoint's.") @Nullable Integer id,
            @Option(AFTER) long after) implements RpcCall<List<BreakpointHit>> {}

    /** {@code together} counts the entities that were hit at once. */
    record BreakpointHit(
            int id,
            @Inline ChangeAuthor author,
            @Inline ObservedChange change,
            String expr,
            long number,
            int together,
            @OrAbsent @Nullable ThrownException exception) {}

    /** {@code message} goes on with those of the exception's causes. */
    record ThrownException(
            @KeyName("class") String type, @OrNull @Nullable String message) {}

    /** An exception, as a hit of {@code threw()} describes it. */
    record CrashReport(@Inline ChangeAuthor author, @Inline ObservedChange change, ThrownException exception) {}

    /** {@code number} is that of its first hit, and {@code canUndo} says whether {@code debug.undo} has an edit. */
    record HeldCrash(@Inline CrashReport report, long number, boolean canUndo) {}

    @Rpc(name = "debug.rethrow", effect = CONTROL, traits = LIVE)
    @Summary("Lets the exception at which the game is held reach the game, which usually ends it.")
    record DebugRethrow() implements RpcCall<RethrowResult> {}

    /** False if the game was not held at an exception. */
    record RethrowResult(boolean rethrown) {}

    @Rpc(name = "debug.undo", effect = WRITE, traits = LIVE, errors = ILLEGAL_STATE)
    @Summary("Takes back the newest edit, whichever client made it.")
    record DebugUndo() implements RpcCall<EmptyResult> {}

    @Rpc(name = "debug.clear", effect = CONTROL, traits = LIVE, errors = NO_SUCH_MEMBER)
    @Summary("Removes a breakpoint.")
    record DebugClear(
            @Option("From debug.break; leave it out to remove them all.") @Nullable
            Integer id) implements RpcCall<EmptyResult> {}

    @Rpc(name = "debug.state", effect = READ, traits = LIVE)
    @Summary("The breakpoints, and where the game stands.")
    record DebugState() implements RpcCall<DebuggerStatus> {}

    record DebuggerStatus(
            @Inline LoopPosition position,
            boolean paused,
            List<BreakpointStatus> breakpoints,
            long lastHit,
            @OrAbsent @Nullable HeldCrash crash) {}

    /** {@code heldAfter} is the system after which the game's thread is held. */
    record LoopPosition(long tick, @OrNull @Nullable String heldAfter) {}

    /** {@code problem} says why it can no longer be tested. */
    record BreakpointStatus(
            int id,
            String expr,
            String stop,
            long hits,
            @OrNull @Nullable String problem) {}

    @Rpc(name = "debug.step", effect = CONTROL, traits = LIVE, errors = ILLEGAL_STATE)
    @Summary("Runs one system, and holds the game's thread after it.")
    record DebugStep(@Option(HOLDER) @Nullable String subscription) implements RpcCall<LoopPosition> {}

    @Rpc(name = "debug.writers", effect = READ, traits = LIVE)
    @Summary("Who has changed a field since this was first asked.")
    record DebugWriters(
            @Param(FIELD) String field,
            @Option("Only on this entity.") @Nullable String entity) implements RpcCall<FieldWriters> {}

    record FieldWriters(long since, List<WriterRow> writers) {}

    /** One writer's last change, and how many it has made. */
    record WriterRow(@Inline ChangeAuthor author, @Inline ObservedChange change, long count) {}

    @Rpc(name = "debug.plot", effect = READ, traits = LIVE)
    @Summary("A number at the end of each tick since this was first asked.")
    record DebugPlot(
            @Param(FIELD) String field,

            @Option("Whose number; a global needs none.") @Nullable
            String entity) implements RpcCall<PlotSeries> {}

    /** The last value is at {@code tick}. */
    record PlotSeries(long tick, List<Value> values) {}

    @Rpc(name = "debug.profile", effect = READ, traits = LIVE)
    @Summary("Time per system and per frame, lately.")
    record DebugProfile() implements RpcCall<FrameProfile> {}

    record FrameProfile(List<SystemTiming> systems, List<Double> frameMicros, List<Double> systemsMicros) {}

    record SystemTiming(String name, double meanMicros, double maxMicros) {}

    @Rpc(name = "debug.log", effect = READ, traits = LIVE)
    @Summary("The latest events and structural changes since this was first asked.")
    record DebugLog(
            @Option("Words that a row must hold, or after a - must not.") @Nullable
            String filter,

            @Option("Only rows of these kinds.") @Nullable List<String> kinds,
            @Option(AFTER) long after,

            @Option("The most rows to return, which are the newest.") @Nullable
            Integer limit)
            implements RpcCall<LogPage> {}

    record LogPage(long last, int total, List<LogRow> rows) {}

    /** An event has no entity, and {@code text} is its own description. */
    record LogRow(
            long number,
            @Inline ChangeAuthor author,
            String kind,
            @OrNull @Nullable String entity,
            @OrNull @Nullable String name,
            @OrNull @Nullable String type,
            @OrNull @Nullable String text) {}
}
