package dev.espalier.ecs.internal.inspect.service;

import dev.espalier.ecs.internal.access.LoopAccess;
import dev.espalier.ecs.internal.access.WorldAccess;
import dev.espalier.ecs.internal.inspect.protocol.InspectionJob;
import dev.espalier.ecs.internal.inspect.protocol.RpcErrorCode;
import dev.espalier.ecs.internal.inspect.protocol.ServiceCallException;
import dev.espalier.reflect.value.Value;
import org.jspecify.annotations.Nullable;

/** The jobs of the methods that inspect and control the game's loop. */
final class LoopJobs {
    static final RpcParam SWITCH_HOLDER = RpcParam.optional(
            "subscription", RpcParam.Shape.TEXT, "The switch goes back when this subscription's stream ends.");

    private LoopJobs() {}

    static InspectionJob pause(RpcMethod.Input in) {
        return new SingleStepJob(world -> {
            in.pauses().hold(world.loop(), holder(in));
            world.loop().setPaused(true);
            return tickResult(world.loop().tick());
        });
    }

    static InspectionJob resume(RpcMethod.Input in) {
        return new SingleStepJob(world -> {
            in.pauses().resume(world.loop());
            return tickResult(world.loop().tick());
        });
    }

    static InspectionJob step(RpcMethod.Input in) {
        return new Steps(in);
    }

    static InspectionJob systems() {
        return new SingleStepJob(world ->
                Value.items(world.loop().systems().stream().map(LoopJobs::row).toList()));
    }

    static InspectionJob switchFeature(RpcMethod.Input in) {
        return new SingleStepJob(world -> {
            in.switches()
                    .set(
                            world.loop(),
                            SwitchHolders.Kind.FEATURE,
                            in.params().get("feature").asText(),
                            in.params().get("enabled").asBoolean(),
                            holder(in));
            return tickResult(world.loop().tick());
        });
    }

    static InspectionJob switchSystem(RpcMethod.Input in) {
        Value.Struct params = in.params();
        String system = params.get("system").asText();
        Value enabled = params.get("enabled");
        Value whilePaused = params.get("runsWhilePaused");
        if (enabled.isNull() && whilePaused.isNull()) {
            throw new ServiceCallException(
                    RpcErrorCode.INVALID_PARAMS,
                    "world.switchSystem needs the parameter \"enabled\" or \"runsWhilePaused\"");
        }
        return new SingleStepJob(world -> {
            if (!enabled.isNull()) {
                in.switches().set(world.loop(), SwitchHolders.Kind.SYSTEM, system, enabled.asBoolean(), holder(in));
            }
            if (!whilePaused.isNull()) {
                in.switches()
                        .set(
                                world.loop(),
                                SwitchHolders.Kind.WHILE_PAUSED,
                                system,
                                whilePaused.asBoolean(),
                                holder(in));
            }
            return tickResult(world.loop().tick());
        });
    }

    private static Value row(LoopAccess.SystemInfo system) {
        return Value.struct()
                .put("name", system.name())
                .put("feature", system.feature())
                .put(
                        "messages",
                        Value.items(system.messages().stream().map(Value::of).toList()))
                .put("enabled", system.enabled())
                .put("runsWhilePaused", system.runsWhilePaused())
                .build();
    }

    private static @Nullable String holder(RpcMethod.Input in) {
        return in.params().get("subscription") instanceof Value.Text id ? id.value() : null;
    }

    private static Value tickResult(long tick) {
        return Value.struct().put("tick", tick).build();
    }

    /** Requests some ticks, and then checks at each sync point whether they have run. */
    private static final class Steps implements InspectionJob {
        private final RpcMethod.Input in;
        private final int ticks;
        private boolean asked;
        private long tick;
        private long tickedAt;

        Steps(RpcMethod.Input in) {
            this.in = in;
            Value given = in.params().get("ticks");
            ticks = given.isNull() ? 1 : given.asInt();
        }

        @Override
        public boolean step(WorldAccess world, long deadline) {
            LoopAccess loop = world.loop();
            if (!asked || loop.tick() != tick) {
                tick = loop.tick();
                tickedAt = System.nanoTime();
            }
            if (!asked) {
                asked = true;
                in.pauses().hold(loop, holder(in));
                if (ticks > 0) {
                    loop.step(ticks);
                } else {
                    loop.setPaused(true);
                }
            } else if (System.nanoTime() - tickedAt > in.settings().timeoutNanos() && loop.stepsLeft() > 0) {
                loop.setPaused(true);
                throw new ServiceCallException(
                        RpcErrorCode.NOT_TICKING, "the game polls the inspector but does not tick this world");
            }
            return loop.stepsLeft() == 0;
        }

        @Override
        public Output finish() {
            return new Output(tickResult(tick));
        }
    }
}
