package dev.espalier.inspector;

import static dev.espalier.inspector.testing.Calls.HERO;
import static dev.espalier.inspector.testing.Calls.at;
import static dev.espalier.inspector.testing.Calls.call;
import static dev.espalier.inspector.testing.Calls.eventually;
import static dev.espalier.inspector.testing.Calls.failure;
import static dev.espalier.inspector.testing.Calls.get;
import static dev.espalier.inspector.testing.Calls.heroField;
import static dev.espalier.inspector.testing.Calls.hp;
import static dev.espalier.inspector.testing.Calls.raw;
import static dev.espalier.inspector.testing.Calls.setHp;
import static org.assertj.core.api.Assertions.assertThat;

import dev.espalier.ecs.World;
import dev.espalier.ecs.internal.inspect.protocol.EditMessages.WorldInvoke;
import dev.espalier.ecs.internal.inspect.protocol.LoopMessages.SystemRow;
import dev.espalier.ecs.internal.inspect.protocol.LoopMessages.WorldPause;
import dev.espalier.ecs.internal.inspect.protocol.LoopMessages.WorldResume;
import dev.espalier.ecs.internal.inspect.protocol.LoopMessages.WorldStep;
import dev.espalier.ecs.internal.inspect.protocol.LoopMessages.WorldSwitchSystem;
import dev.espalier.ecs.internal.inspect.protocol.LoopMessages.WorldSystems;
import dev.espalier.ecs.internal.inspect.protocol.ReadMessages.WorldGet;
import dev.espalier.ecs.internal.inspect.protocol.ReadMessages.WorldInfo;
import dev.espalier.ecs.internal.inspect.protocol.ReadMessages.WorldQuery;
import dev.espalier.ecs.internal.inspect.protocol.ReadMessages.WorldStatus;
import dev.espalier.inspector.internal.client.RemoteClient;
import dev.espalier.inspector.internal.client.WorldClient;
import dev.espalier.inspector.internal.discovery.RunningWorld;
import dev.espalier.inspector.internal.discovery.RunningWorlds;
import dev.espalier.inspector.testing.Arena;
import dev.espalier.inspector.testing.RunningGame;
import dev.espalier.inspector.testing.TemporaryHome;
import dev.espalier.reflect.value.Value;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.time.Duration;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicReference;
import org.junit.jupiter.api.Test;

class LiveWorldTest extends TemporaryHome {

    @Test
    void bareFieldWritesArePushed() {
        try (RunningGame game = new RunningGame()) {
            Set<Value> seen = ConcurrentHashMap.newKeySet();

            game.connect().subscribe(new WorldGet(HERO), it -> seen.add(at(it.components(), "Position.x")), e -> {});

            eventually().untilAsserted(() -> assertThat(seen).hasSizeGreaterThan(3));
        }
    }

    @Test
    void aStepAnswersWhenItsTicksHaveRunAndStaysPaused() {
        try (RunningGame game = new RunningGame()) {
            WorldClient client = game.connect();
            long paused = call(client, new WorldPause()).tick();
            float x = heroField(client, "Position.x").asFloat();

            assertThat(call(client, new WorldStep(3)).tick()).isEqualTo(paused + 3);
            assertThat(heroField(client, "Position.x").asFloat()).isEqualTo(x + 3);
            assertThat(call(client, new WorldInfo()).paused()).isTrue();

            call(client, new WorldResume());
            eventually().until(() -> game.world.tickCount() > paused + 3);
        }
    }

    @Test
    void aPauseEndsWhenTheLastClientThatHoldsItGoes() {
        try (RunningGame game = new RunningGame()) {
            WorldClient first = game.connect();
            WorldClient second = game.connect();
            long tick = call(first, new WorldPause()).tick();
            call(second, new WorldPause());

            first.close();
            eventually().during(Duration.ofMillis(1500)).until(() -> game.world.tickCount() == tick);
            second.close();

            eventually().until(() -> game.world.tickCount() > tick);
        }
    }

    @Test
    void aPauseThatNamesNoSubscriptionLastsUntilTheInspectorCloses() {
        try (RunningGame game = new RunningGame()) {
            WorldClient client = game.connect();
            long tick = at(call(client, raw("world.pause", "{}")), "tick").asLong();

            client.close();
            eventually().during(Duration.ofMillis(1500)).until(() -> game.world.tickCount() == tick);
            game.inspector.close();

            eventually().until(() -> game.world.tickCount() > tick);
        }
    }

    @Test
    void aSystemCanBeSwitchedOff() {
        try (RunningGame game = new RunningGame()) {
            WorldClient client = game.connect();

            call(client, new WorldSwitchSystem("Movement", false, null));

            assertThat(call(client, new WorldSystems()))
                    .containsExactly(new SystemRow("Movement", null, List.of("Update"), false, false));
            assertThat(heroField(client, "Position.x")).isEqualTo(heroField(client, "Position.x"));
        }
    }

    @Test
    void editsThatTimedOutNeverLand() {
        World world = Arena.create();
        try (Inspector inspector = Inspector.attach(world, RunningGame.PATIENT.timeout(Duration.ofMillis(300)));
                WorldClient client = RemoteClient.connect(inspector.url())) {
            for (CompletableFuture<?> edit : List.of(client.call(setHp(1)), client.call(setHp(2)))) {
                assertThat(failure(edit)).hasMessageContaining("not reaching its sync point");
                assertThat(failure(edit).reason()).isEqualTo("NOT_TICKING");
            }

            world.tick();

            assertThat(world.get(world.hierarchy().find(HERO), Arena.Health.class).hp)
                    .isEqualTo(40);
        }
    }

    @Test
    void pollServesALoopThatDoesNotTick() {
        World world = Arena.create();
        try (Inspector inspector = Inspector.attach(world, RunningGame.PATIENT);
                WorldClient client = RemoteClient.connect(inspector.url())) {
            CompletableFuture<WorldStatus> info = client.call(new WorldInfo());

            eventually().pollInSameThread().until(() -> {
                inspector.poll();
                return info.isDone();
            });

            assertThat(get(info).tick()).isZero();
        }
    }

    @Test
    void aReadOnlyWorldRefusesEveryChangeAndASecondAttachCannotOpenIt() {
        try (RunningGame game = new RunningGame(RunningGame.PATIENT.readOnly())) {
            assertThat(Inspector.attach(game.world)).isSameAs(game.inspector);
            WorldClient client = game.connect();

            assertThat(List.of(
                            setHp(1),
                            new WorldPause(),
                            new WorldStep(1),
                            new WorldSwitchSystem("Movement", false, null),
                            new WorldInvoke(HERO, "Health", "revive", List.of())))
                    .extracting(write -> failure(client.call(write)).reason())
                    .containsOnly("READ_ONLY");
            assertThat(call(client, new WorldInfo()).readOnly()).isTrue();
            assertThat(hp(client)).isEqualTo(40);
            assertThat(RunningWorlds.list()).hasSize(1);
        }
    }

    @Test
    void worldsShareOneServerUnderDistinctNames() {
        Inspector.Options named = RunningGame.PATIENT.name("Höhle 1/2+");
        try (RunningGame first = new RunningGame(named);
                RunningGame second = new RunningGame(named)) {
            call(first.connect(), setHp(1));

            assertThat(hp(second.connect())).isEqualTo(40);
            assertThat(call(second.connect(), new WorldInfo()).name()).isEqualTo("Höhle 1/2+-2");
            assertThat(RunningWorlds.list())
                    .extracting(RunningWorld::url)
                    .containsExactly(first.inspector.url(), second.inspector.url());
            assertThat(URI.create(first.inspector.url()).getPort())
                    .isEqualTo(URI.create(second.inspector.url()).getPort());
        }
    }

    @Test
    void closingEndsTheClientsAndTheWorldCanBeAttachedAgain() {
        try (RunningGame game = new RunningGame()) {
            WorldClient client = game.connect();
            call(client, new WorldPause());

            game.inspector.close();

            assertThat(get(client.ended())).contains("closed its inspector");
            assertThat(RunningWorlds.list()).isEmpty();
            try (Inspector again = Inspector.attach(game.world, RunningGame.PATIENT);
                    WorldClient next = RemoteClient.connect(again.url())) {
                game.inspector.close();
                assertThat(hp(next)).isEqualTo(40);
            }
        }
    }

    @Test
    void aWorldThatTheGameDropsIsCollectedEvenWhileWatched() {
        AtomicReference<World> world = new AtomicReference<>(Arena.create());
        try (Inspector inspector = Inspector.attach(world.get(), RunningGame.PATIENT);
                WorldClient client = RemoteClient.connect(inspector.url())) {
            CompletableFuture<Object> first = new CompletableFuture<>();
            client.subscribe(new WorldQuery("Health", 0, 9, null), first::complete, error -> {});
            eventually().pollInSameThread().until(() -> {
                world.get().tick();
                return first.isDone();
            });

            world.set(null);

            eventually().pollInterval(Duration.ofMillis(200)).until(() -> {
                System.gc();
                return client.ended().isDone();
            });
            assertThat(RunningWorlds.list()).isEmpty();
        }
    }

    @Test
    void aHomeThatCannotBeWrittenStillGivesAUrl() throws IOException {
        Files.writeString(home.resolve("worlds"), "in the way");

        try (RunningGame game = new RunningGame()) {
            assertThat(hp(game.connect())).isEqualTo(40);
        }
    }

    @Test
    void aWrongUrlEndsTheClientWithTheCause() {
        try (RunningGame game = new RunningGame();
                WorldClient nonsense = RemoteClient.connect("not a url");
                WorldClient stale =
                        RemoteClient.connect(game.inspector.url().replaceFirst("/\\p{XDigit}{32}/", "/0/"))) {
            assertThat(get(nonsense.ended())).contains("is not an inspector's url");
            assertThat(get(stale.ended())).contains("token");
            assertThat(failure(nonsense.call(new WorldInfo())).reason()).isEqualTo("DISCONNECTED");
        }
    }
}
