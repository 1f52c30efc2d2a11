package dev.espalier.inspector.internal.server.link;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.espalier.ecs.World;
import dev.espalier.ecs.internal.bridge.Bridge;
import dev.espalier.ecs.internal.bridge.Port;
import dev.espalier.ecs.internal.core.world.front.WorldInternals;
import dev.espalier.reflect.value.Value;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;
import org.junit.jupiter.api.Test;

class RefreshTest {
    @Test
    void aCallAndASubscriptionsFirstRunAreWaitedForAndLaterRunsAreNot() {
        Port port = Bridge.portOfFile(WorldInternals.inside(new World()), () -> {});
        List<Object> refreshes = new ArrayList<>();
        UnaryOperator<Map<String, Object>> overheard = message -> {
            Map<String, Object> reply = port.apply(message);
            if ("submit".equals(message.get("op"))) {
                port.run();
                refreshes.add(message.get("refresh"));
            }
            if (refreshes.size() == 4) {
                Thread.currentThread().interrupt();
            }
            return reply;
        };
        WorldLink link = new WorldLink(overheard);
        link.start(ServingOptions.DEFAULTS);
        Value none = Value.struct().build();

        link.call("world.pools", none, null);
        assertThatThrownBy(() -> link.watch("world.pools", none, SubscriptionPollRate.GAME, answer -> {}))
                .isInstanceOf(InterruptedException.class);

        assertThat(refreshes).containsExactly(false, false, true, true);
        assertThat(link.leadsTo(overheard)).as("a link holds its port weakly").isTrue();
    }
}
