package dev.espalier.inspector;

import static dev.espalier.inspector.testing.Calls.call;
import static dev.espalier.inspector.testing.Calls.failure;
import static dev.espalier.inspector.testing.Calls.setHp;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.espalier.ecs.internal.inspect.protocol.LoopMessages.WorldPause;
import dev.espalier.ecs.internal.inspect.protocol.ReadMessages.WorldQuery;
import dev.espalier.inspector.games.AshleyGame;
import dev.espalier.inspector.internal.agent.attach.AgentAttacher;
import dev.espalier.inspector.internal.client.RemoteClient;
import dev.espalier.inspector.internal.client.WorldClient;
import dev.espalier.inspector.internal.discovery.RunningWorld;
import dev.espalier.inspector.internal.discovery.RunningWorlds;
import dev.espalier.inspector.testing.Calls;
import dev.espalier.inspector.testing.GameProcess;
import dev.espalier.inspector.testing.Games;
import dev.espalier.inspector.testing.Jdks;
import dev.espalier.inspector.testing.TemporaryHome;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

@Timeout(180)
class AttachIT extends TemporaryHome {
    @Test
    void anEspalierGameWithNoInspectorIsEditedAndLeftAgain() throws Exception {
        try (GameProcess game =
                new GameProcess(Jdks.OWN, home, "-cp", AgentJarIT.runtimeOnly(), Games.Plain.class.getName())) {
            game.awaitOutput("playing");
            AgentAttacher.attach(game.process.pid(), "timeout=60s");
            try (WorldClient client =
                    RemoteClient.connect(game.awaitWorlds(1).get(0).url())) {
                call(client, setHp(7));
            }
            AgentAttacher.detach(game.process.pid());

            assertThat(RunningWorlds.list()).isEmpty();
            assertThat(game.finish()).endsWith("hp=7" + System.lineSeparator());
        }
    }

    @Test
    void aWorldThatTheGameServesItselfIsNeitherServedTwiceNorEndedByADetach() throws Exception {
        String classPath = System.getProperty("java.class.path");
        try (GameProcess game = new GameProcess(Jdks.OWN, home, "-cp", classPath, Games.Attached.class.getName())) {
            List<RunningWorld> own = game.awaitWorlds(1);
            AgentAttacher.attach(game.process.pid(), "");

            assertThat(game.awaitWorlds(2)).extracting(RunningWorld::world).containsExactly("arena", "chosen");
            AgentAttacher.detach(game.process.pid());
            assertThat(RunningWorlds.list()).isEqualTo(own);
        }
    }

    @Test
    void theJarServesAnotherEngineFromTheStartAndLeavesWhileTheGameIsInAMenu() throws Exception {
        String agent = "-javaagent:" + AgentAttacher.agentJar().orElseThrow() + "=readOnly,timeout=60s";
        try (GameProcess game =
                new GameProcess(Jdks.OWN, home, agent, "-cp", AshleyIT.classPath(), AshleyGame.class.getName())) {
            try (WorldClient client =
                    RemoteClient.connect(game.awaitWorlds(1).get(0).url())) {
                assertThat(call(client, new WorldQuery("Health", 0, 9, null)).total())
                        .isEqualTo(2);
                assertThat(failure(client.call(new WorldPause())).reason()).isEqualTo("READ_ONLY");
            }
            game.ask("spawn 30000");
            game.ask("menu");
            AgentAttacher.detach(game.process.pid());
            Calls.eventually().until(() -> game.ask("threads"), "[]"::equals);

            AgentAttacher.attach(game.process.pid(), "timeout=60s");
            game.ask("play");
            game.ask("replace 5");
            try (WorldClient client =
                    RemoteClient.connect(game.awaitWorlds(1).get(0).url())) {
                assertThat(call(client, new WorldQuery("Health, !Follow", 0, 1, null))
                                .total())
                        .as("entities that are numbered over several frames")
                        .isEqualTo(30_002);
            }
        }
    }

    @Test
    void aProgramOnNoKnownEngineIsToldApartFromAGameInAMenuWhereverEspalierIsInstalled() throws Exception {
        Path installed = Files.createDirectories(home.resolve("a=b")).resolve("espalier-agent.jar");
        Files.copy(AgentAttacher.agentJar().orElseThrow(), installed);
        try (GameProcess unknown = new GameProcess(
                        Jdks.OWN, home, "-cp", GameProcess.pathOf(Games.class), Games.NoEngine.class.getName());
                GameProcess menu = new GameProcess(
                        Jdks.OWN, home, "-Dmenu=true", "-cp", AshleyIT.classPath(), AshleyGame.class.getName())) {
            unknown.awaitOutput("playing");
            menu.ask("census");

            assertThat(AgentAttacher.attach(unknown.process.pid(), "", installed)
                            .whyNoWorld())
                    .contains("no engine that Espalier knows");
            for (int twice = 0; twice < 2; twice++) {
                assertThat(AgentAttacher.attach(menu.process.pid(), "", installed)
                                .whyNoWorld())
                        .contains("has loaded ashley");
            }
        }
    }

    @Test
    void aJvmThatRefusesOrIsGoneGetsAMessageThatSaysWhatToDo() throws Exception {
        for (String flag : List.of("-XX:-EnableDynamicAgentLoading", "-XX:+DisableAttachMechanism")) {
            long pid;
            try (GameProcess game = new GameProcess(
                    Jdks.OWN, home, flag, "-cp", AgentJarIT.runtimeOnly(), Games.Plain.class.getName())) {
                game.awaitOutput("playing");
                pid = game.process.pid();

                assertThatThrownBy(() -> AgentAttacher.attach(pid, ""))
                        .hasMessageContaining("start the game with -javaagent:");
                assertThat(game.finish()).contains("hp=40");
            }
            assertThatThrownBy(() -> AgentAttacher.attach(pid, "")).hasMessageContaining("no process has the id");
        }
    }
}
