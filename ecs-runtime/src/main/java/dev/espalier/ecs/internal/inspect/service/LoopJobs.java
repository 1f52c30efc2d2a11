package dev.espalier.ecs.internal.inspect.service;

import dev.espalier.ecs.internal.access.LoopAccess;
import dev.espalier.ecs.internal.access.WorldAccess;
import dev.espalier.ecs.internal.inspect.protocol.InspectionJob;
import dev.espalier.ecs.internal.inspect.protocol.LoopMessages.SystemRow;
import dev.espalier.ecs.internal.inspect.protocol.LoopMessages.TickResult;
import dev.espalier.ecs.internal.inspect.protocol.LoopMessages.WorldPause;
import dev.espalier.ecs.internal.inspect.protocol.LoopMessages.WorldStep;
import dev.espalier.ecs.internal.inspect.protocol.LoopMessages.WorldSwitchFeature;
import dev.espalier.ecs.internal.inspect.protocol.LoopMessages.WorldSwitchSystem;
import dev.espalier.ecs.internal.inspect.protocol.RpcErrorCode;
import dev.espalier.ecs.internal.inspect.protocol.ServiceCallException;
import dev.espalier.ecs.internal.inspect.service.SwitchHolders.Kind;
import java.util.List;
import java.util.Objects;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** The jobs of the methods that inspect and control the game's loop. */
final class LoopJobs {

    private LoopJobs() {}

    static InspectionJob<TickResult> pause(WorldPause call, ServiceContext in) {
        return control(loop -> {
            in.pauses().hold(loop, call.subscription());
            loop.setPaused(true);
        });
    }

    static InspectionJob<TickResult> resume(ServiceContext in) {
        return control(in.pauses()::resume);
    }

    static List<SystemRow> systems(WorldAccess world) {
        return world.loop().systems().stream()
                .map(it -> new SystemRow(it.name(), it.feature(), it.messages(), it.enabled(), it.runsWhilePaused()))
                .toList();
    }

    static InspectionJob<TickResult> switchFeature(WorldSwitchFeature call, ServiceContext in) {
        return control(
                loop -> in.switches().set(loop, Kind.FEATURE, call.feature(), call.enabled(), call.subscription()));
    }

    static InspectionJob<TickResult> switchSystem(WorldSwitchSystem call, ServiceContext in) {
        Boolean enabled = call.enabled();
        Boolean whilePaused = call.runsWhilePaused();
        if (enabled == null && whilePaused == null) {
            throw new ServiceCallException(
                    RpcErrorCode.INVALID_PARAMS,
                    "world.switchSystem needs the parameter \"enabled\" or \"runsWhilePaused\"");
        }
        return control(loop -> {
            if (enabled != null) {
                in.switches().set(loop, Kind.SYSTEM, call.system(), enabled, call.subscription());
            }
            if (whilePaused != null) {
                in.switches().set(loop, Kind.WHILE_PAUSED, call.system(), whilePaused, call.subscription());
            }
        });
    }

    private static InspectionJob<TickResult> control(Consumer<LoopAccess> change) {
        return InspectionJob.atOnce(world -> {
            change.accept(world.loop());
            return new TickResult(world.loop().tick());
        });
    }

    /** Requests some ticks, and then checks at each sync point whether they have run. */
    static final class Steps implements InspectionJob<TickResult> {
        private final ServiceContext in;
        private final @Nullable String holder;
        private final int ticks;
        private boolean asked;
        private long tick;
        private long tickedAt;

        Steps(WorldStep call, ServiceContext in) {
            this.in = in;
            holder = call.subscription();
            ticks = Objects.requireNonNullElse(call.ticks(), 1);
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
                in.pauses().hold(loop, holder);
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
        public TickResult finish() {
            return new TickResult(tick);
        }
    }
}
