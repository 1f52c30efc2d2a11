package dev.espalier.inspector;

import static dev.espalier.inspector.testing.Calls.call;
import static dev.espalier.inspector.testing.Calls.failure;
import static dev.espalier.inspector.testing.Calls.get;
import static dev.espalier.inspector.testing.Calls.setHp;
import static org.assertj.core.api.Assertions.assertThat;

import dev.espalier.ecs.internal.inspect.protocol.LoopMessages.WorldPause;
import dev.espalier.ecs.internal.inspect.protocol.LoopMessages.WorldStep;
import dev.espalier.ecs.internal.inspect.protocol.ReadMessages.WorldInfo;
import dev.espalier.inspector.internal.client.RemoteClient;
import dev.espalier.inspector.internal.client.WorldClient;
import dev.espalier.inspector.internal.discovery.RunningWorld;
import dev.espalier.inspector.internal.discovery.RunningWorlds;
import dev.espalier.inspector.testing.GameProcess;
import dev.espalier.inspector.testing.Games;
import dev.espalier.inspector.testing.TemporaryHome;
import org.junit.jupiter.api.Test;

class SecondJvmTest extends TemporaryHome {
    private static final String CLASS_PATH = System.getProperty("java.class.path");
    private static final String MAIN = Games.Attached.class.getName();

    @Test
    void aGameExitsByItselfWithAClientConnected() throws Exception {
        try (GameProcess game = new GameProcess(home, "-cp", CLASS_PATH, MAIN)) {
            RunningWorld world = game.awaitWorlds(1).get(0);
            assertThat(world)
                    .isEqualTo(new RunningWorld(
                            game.process.pid(),
                            "chosen",
                            "espalier",
                            world.url(),
                            false,
                            world.launch(),
                            System.getProperty("user.dir"),
                            world.program()));
            assertThat(world.program()).contains("Attached.class");
            try (WorldClient client = RemoteClient.connect(world.url())) {
                client.subscribe(new WorldInfo(), info -> {}, error -> {});
                call(client, setHp(7));

                assertThat(game.finish()).isEqualToIgnoringNewLines("playing\nhp=7");
                assertThat(get(client.ended())).contains("exited");
                assertThat(home.resolve("worlds")).isEmptyDirectory();
            }
        }
    }

    @Test
    void aKilledGameEndsItsClientAndLeavesNoEntry() throws Exception {
        try (GameProcess game = new GameProcess(home, "-cp", CLASS_PATH, MAIN);
                WorldClient client =
                        RemoteClient.connect(game.awaitWorlds(1).get(0).url())) {
            call(client, new WorldPause());
            var endless = client.call(new WorldStep(Integer.MAX_VALUE));

            game.process.destroyForcibly().waitFor();

            assertThat(failure(endless).reason()).isEqualTo("DISCONNECTED");
            assertThat(get(client.ended())).isNotEmpty();
            assertThat(RunningWorlds.list()).isEmpty();
            assertThat(home.resolve("worlds")).isEmptyDirectory();
        }
    }

    @Test
    void aGameRunsOnWhenTheServerCannotStart() throws Exception {
        try (GameProcess game = new GameProcess(home, "--limit-modules", "java.base", "-cp", CLASS_PATH, MAIN)) {
            assertThat(game.finish()).contains("the inspector could not start").contains("hp=40");
        }
    }
}
