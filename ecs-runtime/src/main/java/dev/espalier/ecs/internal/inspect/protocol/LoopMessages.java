package dev.espalier.ecs.internal.inspect.protocol;

import static dev.espalier.ecs.internal.inspect.protocol.MethodEffect.CONTROL;
import static dev.espalier.ecs.internal.inspect.protocol.MethodEffect.READ;
import static dev.espalier.ecs.internal.inspect.protocol.Rpc.Trait.LIVE;
import static dev.espalier.ecs.internal.inspect.protocol.RpcErrorCode.ILLEGAL_STATE;
import static dev.espalier.ecs.internal.inspect.protocol.RpcErrorCode.NO_SUCH_MEMBER;

import dev.espalier.ecs.internal.inspect.protocol.Rpc.Option;
import dev.espalier.ecs.internal.inspect.protocol.Rpc.OrNull;
import dev.espalier.ecs.internal.inspect.protocol.Rpc.Param;
import dev.espalier.ecs.internal.inspect.protocol.Rpc.Summary;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The methods that inspect and control a game's loop. The short constructors hold until the client goes. */
public interface LoopMessages {
    String PAUSE_HOLDER = "The pause ends when this subscription's stream does.";
    String SWITCH_HOLDER = "The switch goes back when this subscription's stream ends.";

    record TickResult(long tick) {}

    @Rpc(name = "world.pause", effect = CONTROL, traits = LIVE)
    @Summary("Pauses the game's systems.")
    record WorldPause(@Option(PAUSE_HOLDER) @Nullable String subscription) implements RpcCall<TickResult> {
        public WorldPause() {
            this(OWN_STREAM);
        }
    }

    @Rpc(name = "world.resume", effect = CONTROL, traits = LIVE)
    @Summary("Ends every pause.")
    record WorldResume() implements RpcCall<TickResult> {}

    @Rpc(name = "world.step", effect = CONTROL, traits = LIVE)
    @Summary("Runs some ticks, answers when they have run, and stays paused.")
    record WorldStep(
            @Option("How many; 1 by default.") @Nullable Integer ticks,
            @Option(PAUSE_HOLDER) @Nullable String subscription)
            implements RpcCall<TickResult> {
        public WorldStep(int ticks) {
            this(ticks, OWN_STREAM);
        }
    }

    @Rpc(name = "world.systems", effect = READ, traits = LIVE)
    @Summary("The systems, in run order.")
    record WorldSystems() implements RpcCall<List<SystemRow>> {}

    record SystemRow(
            String name,
            @OrNull @Nullable String feature,
            List<String> messages,
            boolean enabled,
            boolean runsWhilePaused) {}

    @Rpc(
            name = "world.switchSystem",
            effect = CONTROL,
            traits = LIVE,
            errors = {NO_SUCH_MEMBER, ILLEGAL_STATE})
    @Summary("Switches one system on or off, or chooses whether a pause stops it.")
    record WorldSwitchSystem(
            @Param("Its name in world.systems.") String system,
            @Option("Whether it runs.") @Nullable Boolean enabled,

            @Option("Whether it keeps running while the world is paused.") @Nullable
            Boolean runsWhilePaused,

            @Option(SWITCH_HOLDER) @Nullable String subscription)
            implements RpcCall<TickResult> {
        public WorldSwitchSystem(String system, @Nullable Boolean enabled, @Nullable Boolean runsWhilePaused) {
            this(system, enabled, runsWhilePaused, OWN_STREAM);
        }
    }

    @Rpc(name = "world.switchFeature", effect = CONTROL, traits = LIVE, errors = NO_SUCH_MEMBER)
    @Summary("Switches a feature's systems on or off as one.")
    record WorldSwitchFeature(
            @Param("Its name in world.features.") String feature,
            @Param("Whether its systems run.") boolean enabled,
            @Option(SWITCH_HOLDER) @Nullable String subscription)
            implements RpcCall<TickResult> {}

    @Rpc(name = "world.features", effect = READ, traits = LIVE)
    @Summary("Whether each feature that has systems is switched on, by name.")
    record WorldFeatures() implements RpcCall<Map<String, Boolean>> {}
}
