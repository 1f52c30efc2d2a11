package dev.espalier.inspector.internal.agent;

import static org.assertj.core.api.Assertions.assertThat;

import dev.espalier.ecs.World;
import dev.espalier.ecs.internal.bridge.Bridge;
import dev.espalier.inspector.Inspector;
import dev.espalier.inspector.internal.discovery.RunningWorld;
import dev.espalier.inspector.internal.discovery.RunningWorlds;
import dev.espalier.inspector.internal.server.link.ServingOptions;
import dev.espalier.inspector.testing.TemporaryHome;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class WorldReplacementPolicyTest extends TemporaryHome {
    private final World first = World.builder().name("first").build();
    private final World second = World.builder().name("second").build();
    private long now;
    private final WorldReplacementPolicy succession = new WorldReplacementPolicy(ServingOptions.DEFAULTS, () -> now);

    @BeforeEach
    void listen() {
        Bridge.discover(succession::arrived);
    }

    @AfterEach
    void leave() {
        Bridge.discover(null);
        succession.close();
    }

    /** Ticks these worlds for a second of the game's time, and gives what is then listed. */
    private List<String> play(World... worlds) {
        for (int frame = 0; frame < 10; frame++) {
            List.of(worlds).forEach(World::tick);
            now += 100_000_000;
            succession.review();
        }
        return RunningWorlds.list().stream().map(RunningWorld::world).toList();
    }

    @Test
    void worldsThatTickTogetherAreBothServed() {
        play(first);

        assertThat(play(first, second)).containsExactly("first", "second");
    }

    @Test
    void aWorldThatStandsStillIsReplacedAndComesBackWhenItTicks() {
        play(first);

        assertThat(play()).as("a menu").containsExactly("first");
        assertThat(play(second)).containsExactly("second");
        assertThat(play(first)).containsExactly("first");
    }

    @Test
    void aScratchWorldThatTicksOnceReplacesNothing() {
        play(first);
        second.tick();
        play();
        second.close();

        assertThat(play()).containsExactly("first");
        assertThat(play()).containsExactly("first");
        assertThat(succession.isSettled()).isTrue();
    }

    @Test
    void aWorldThatTheGameAttachedStaysUntilItIsClosedAndCanBeAttachedAgain() {
        play(first);
        Inspector before = Inspector.attach(first);

        assertThat(play(second)).containsExactly("first", "second");
        first.close();
        assertThat(play(second)).containsExactly("second");
        first.tick();
        try (Inspector again = Inspector.attach(first)) {
            assertThat(again).isNotSameAs(before);
            assertThat(play(second)).containsExactly("first", "second");
        }
    }
}
