package dev.espalier.ecs.internal.inspect.service;

import static dev.espalier.ecs.internal.inspect.service.MethodEffect.CONTROL;
import static dev.espalier.ecs.internal.inspect.service.MethodEffect.READ;
import static dev.espalier.ecs.internal.inspect.service.RpcParam.optional;
import static dev.espalier.ecs.internal.inspect.service.RpcParam.required;

import dev.espalier.ecs.internal.inspect.debug.DebugJobs;
import dev.espalier.ecs.internal.inspect.protocol.InspectionJob;
import dev.espalier.ecs.internal.inspect.service.RpcParam.Shape;
import dev.espalier.reflect.value.Value;
import java.util.List;
import java.util.function.Function;

/** The rows of {@link RpcMethodTable} for the debugger. */
final class DebugMethods {
    private static final RpcParam HOLDER =
            optional("subscription", Shape.TEXT, "It ends, with its pause, when this subscription's stream does.");
    private static final RpcParam FIELD = required("field", Shape.TEXT, "As in a query: Health.hp, or Rules#.speed.");
    private static final RpcParam AFTER = optional("after", Shape.COUNT, "Only rows with a higher number.");

    static final List<RpcMethod> ALL = List.of(
            row(
                    "debug.break",
                    CONTROL,
                    "Sets a breakpoint on data.",
                    DebugJobs::setBreakpoint,
                    required(
                            "expr",
                            Shape.TEXT,
                            "A query that an entity starts to match; or changed(Type.path), added(Type),"
                                    + " removed(Type), created() or destroyed(), which a query may follow."),
                    optional("stop", Shape.TEXT, "tick, the default, to pause at its end; system; or never."),
                    HOLDER),
            row(
                    "debug.hits",
                    READ,
                    "The latest hits of breakpoints, oldest first.",
                    DebugJobs::hits,
                    optional("id", Shape.COUNT, "Only this breakpoint's."),
                    AFTER),
            row(
                    "debug.clear",
                    CONTROL,
                    "Removes a breakpoint.",
                    DebugJobs::clear,
                    optional("id", Shape.COUNT, "From debug.break; leave it out to remove them all.")),
            row("debug.state", READ, "The breakpoints, and where the game stands.", DebugJobs::state),
            RpcMethod.of(
                            "debug.step",
                            CONTROL,
                            "Runs one system, and holds the game's thread after it.",
                            in -> jobs(in).step(in.settings().timeoutNanos()),
                            HOLDER)
                    .with(RpcMethod.Trait.LIVE),
            row(
                    "debug.writers",
                    READ,
                    "Who has changed a field since this was first asked.",
                    DebugJobs::writers,
                    FIELD,
                    optional("entity", Shape.TEXT, "Only on this entity.")),
            row(
                    "debug.plot",
                    READ,
                    "A number at the end of each tick since this was first asked.",
                    DebugJobs::plot,
                    FIELD,
                    optional("entity", Shape.TEXT, "Whose number; a global needs none.")),
            row("debug.profile", READ, "Time per system and per frame, lately.", DebugJobs::profile),
            row(
                    "debug.log",
                    READ,
                    "The latest events and structural changes since this was first asked.",
                    DebugJobs::log,
                    optional("filter", Shape.TEXT, "Words that a row must hold, or after a - must not."),
                    optional("kinds", Shape.TEXTS, "Only rows of these kinds."),
                    AFTER,
                    optional("limit", Shape.COUNT, "The most rows to return, which are the newest.")),
            RpcMethod.of(
                            "world.switchFeature",
                            CONTROL,
                            "Switches a feature's systems on or off as one.",
                            LoopJobs::switchFeature,
                            required("feature", Shape.TEXT, "Its name in world.features."),
                            required("enabled", Shape.FLAG, "Whether its systems run."),
                            LoopJobs.SWITCH_HOLDER)
                    .with(RpcMethod.Trait.LIVE),
            RpcMethod.of(
                            "world.features",
                            READ,
                            "Whether each feature that has systems is switched on, by name.",
                            in -> new SingleStepJob(world -> {
                                Value.Struct.Builder features = Value.struct();
                                world.loop().features().forEach(features::put);
                                return features.build();
                            }))
                    .with(RpcMethod.Trait.LIVE));

    private DebugMethods() {}

    private static RpcMethod row(
            String name,
            MethodEffect effect,
            String summary,
            Function<DebugJobs, InspectionJob> job,
            RpcParam... params) {
        return RpcMethod.of(name, effect, summary, in -> job.apply(jobs(in)), params)
                .with(RpcMethod.Trait.LIVE);
    }

    private static DebugJobs jobs(RpcMethod.Input in) {
        return new DebugJobs(in.debugger(), in.params());
    }
}
