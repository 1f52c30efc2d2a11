package dev.espalier.ecs.internal.inspect.service;

import static dev.espalier.ecs.internal.inspect.service.MethodEffect.CONTROL;
import static dev.espalier.ecs.internal.inspect.service.MethodEffect.DESCRIBE;
import static dev.espalier.ecs.internal.inspect.service.MethodEffect.WRITE;
import static dev.espalier.ecs.internal.inspect.service.RpcParam.optional;
import static dev.espalier.ecs.internal.inspect.service.RpcParam.required;

import dev.espalier.ecs.internal.inspect.protocol.InspectionJob;
import dev.espalier.ecs.internal.inspect.protocol.RpcErrorCode;
import dev.espalier.ecs.internal.inspect.protocol.ServiceCallException;
import dev.espalier.ecs.internal.inspect.rewind.RewindJobs;
import dev.espalier.ecs.internal.inspect.service.RpcMethod.Trait;
import dev.espalier.ecs.internal.inspect.service.RpcParam.Shape;
import java.util.List;

/** The rows of {@link RpcMethodTable} for recording and rewinding. */
final class RewindMethods {
    private static final RpcParam FILTER = optional("filter", Shape.TEXT, "Words that a row must hold.");
    private static final RpcParam LIMIT = optional("limit", Shape.COUNT, "The most rows to return; 1,000 by default.");

    static final List<RpcMethod> ALL = List.of(
            RpcMethod.of(
                            "rewind.start",
                            CONTROL,
                            "Records every tick from now on, keeping the newest that fit.",
                            in -> jobs(in).start(),
                            optional(
                                    "megabytes",
                                    Shape.COUNT,
                                    "The most memory to take; 256 or an eighth of the free heap."),
                            optional("subscription", Shape.TEXT, "The recording ends with this subscription's stream."))
                    .with(Trait.LIVE),
            RpcMethod.of(
                            "rewind.stop",
                            CONTROL,
                            "Stops recording.",
                            in -> jobs(in).stop(),
                            optional("discard", Shape.FLAG, "Also frees what was recorded."))
                    .with(Trait.LIVE),
            RpcMethod.of("rewind.state", DESCRIBE, "What is recorded, and what is left out.", in -> jobs(in).state())
                    .with(Trait.LIVE),
            RpcMethod.of(
                            "rewind.diff",
                            DESCRIBE,
                            "What differs between two recorded ticks.",
                            in -> jobs(in).diff(),
                            required("to", Shape.COUNT, "The tick after the changes."),
                            optional("from", Shape.COUNT, "The tick before them; by default the one recorded before."),
                            FILTER,
                            LIMIT)
                    .with(Trait.LIVE),
            RpcMethod.of(
                            "rewind.history",
                            DESCRIBE,
                            "The recorded changes to one entity, newest first.",
                            in -> jobs(in).history(),
                            required("entity", Shape.TEXT, "A handle, a name path, or \"globals\"."),
                            FILTER,
                            LIMIT)
                    .with(Trait.LIVE),
            RpcMethod.of(
                            "rewind.save",
                            DESCRIBE,
                            "The recording as a file.",
                            in -> jobs(in).save(),
                            optional("from", Shape.COUNT, "A tick that it must reach back to; the first by default."),
                            optional("to", Shape.COUNT, "A tick that it must reach; the last by default."),
                            optional(
                                    "folders",
                                    Shape.FLAG,
                                    "Keeps the full path of each loaded scene, and not just its name."))
                    .with(Trait.LIVE, Trait.DOWNLOAD),
            RpcMethod.of(
                            "rewind.restore",
                            WRITE,
                            "Puts the world back as it was at a recorded tick, which starts a new epoch.",
                            RewindMethods::restore,
                            required("tick", Shape.COUNT, "A recorded tick."))
                    .with(Trait.LIVE));

    private RewindMethods() {}

    private static RewindJobs jobs(RpcMethod.Input in) {
        return new RewindJobs(in.rewinder(), in.settings().name(), in.params());
    }

    private static InspectionJob restore(RpcMethod.Input in) {
        if (!in.rewinder().canRestore()) {
            throw new ServiceCallException(
                    RpcErrorCode.UNSUPPORTED,
                    "only an Espalier world can be restored, since another engine numbers its own entities;"
                            + " its recording can be viewed, compared and saved");
        }
        return jobs(in).restore(in.debugger()::isMidTick, in.debugger()::rebase);
    }
}
