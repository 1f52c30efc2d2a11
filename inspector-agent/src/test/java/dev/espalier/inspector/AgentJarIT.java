package dev.espalier.inspector;

import static dev.espalier.inspector.testing.Calls.call;
import static dev.espalier.inspector.testing.Calls.failure;
import static dev.espalier.inspector.testing.Calls.setHp;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.core.JsonFactory;
import dev.espalier.ecs.World;
import dev.espalier.ecs.internal.inspect.protocol.ReadMessages.WorldInfo;
import dev.espalier.ecs.internal.inspect.protocol.ReadMessages.WorldQuery;
import dev.espalier.inspector.internal.client.RemoteClient;
import dev.espalier.inspector.internal.client.WorldClient;
import dev.espalier.inspector.internal.discovery.RunningWorld;
import dev.espalier.inspector.testing.GameProcess;
import dev.espalier.inspector.testing.Games;
import dev.espalier.inspector.testing.TemporaryHome;
import dev.espalier.reflect.Registry;
import java.net.URI;
import java.net.URISyntaxException;
import java.util.List;
import java.util.jar.JarEntry;
import java.util.jar.JarFile;
import org.junit.jupiter.api.Test;

class AgentJarIT extends TemporaryHome {
    static final String JAR = "target/espalier-agent.jar";
    private static final String AGENT = "-javaagent:" + JAR;
    private static final String PLAIN = Games.Plain.class.getName();

    static String runtimeOnly() throws URISyntaxException {
        return GameProcess.pathOf(Games.class, World.class, Registry.class, JsonFactory.class);
    }

    @Test
    void aGameWithOnlyTheRuntimeIsServedAndExitsByItself() throws Exception {
        try (GameProcess game = new GameProcess(home, AGENT + "=timeout=60s", "-cp", runtimeOnly(), PLAIN);
                WorldClient client =
                        RemoteClient.connect(game.awaitWorlds(1).get(0).url())) {
            call(client, setHp(7));

            assertThat(game.finish()).isEqualToIgnoringNewLines("playing\nhp=7");
        }
    }

    @Test
    void aGameInItsOwnClassLoaderIsServedWithTheAgentsOptions() throws Exception {
        try (GameProcess game = new GameProcess(
                        home,
                        AGENT + "=readOnly,name=hidden,budget=500us,timeout=60s",
                        "-cp",
                        GameProcess.pathOf(Games.class),
                        Games.Launcher.class.getName(),
                        runtimeOnly(),
                        PLAIN);
                WorldClient client =
                        RemoteClient.connect(game.awaitWorlds(1).get(0).url())) {
            assertThat(call(client, new WorldInfo()).name()).isEqualTo("hidden");
            assertThat(call(client, new WorldQuery("Health", 0, 9, null)).total())
                    .isEqualTo(2);
            assertThat(failure(client.call(setHp(7))).reason()).isEqualTo("READ_ONLY");
            assertThat(game.finish()).isEqualToIgnoringNewLines("playing\nhp=40");
        }
    }

    @Test
    void aGameThatAlsoAttachesHasOneServerAndEachWorldOnce() throws Exception {
        String classPath = System.getProperty("java.class.path");
        try (GameProcess game = new GameProcess(home, AGENT, "-cp", classPath, Games.Attached.class.getName())) {
            List<RunningWorld> worlds = game.awaitWorlds(2);

            assertThat(worlds).extracting(RunningWorld::world).containsExactly("arena", "chosen");
            assertThat(URI.create(worlds.get(0).url()).getPort())
                    .isEqualTo(URI.create(worlds.get(1).url()).getPort());
        }
    }

    @Test
    void aMisspeltOptionTurnsTheAgentOffAndTheGameRuns() throws Exception {
        try (GameProcess game = new GameProcess(home, AGENT + "=readonyl", "-cp", runtimeOnly(), PLAIN)) {
            assertThat(game.finish()).contains("no option \"readonyl\"").contains("hp=40");
        }
    }

    @Test
    void nothingInTheJarCanClashWithAGame() throws Exception {
        try (JarFile jar = new JarFile(JAR)) {
            assertThat(jar.stream().filter(entry -> !entry.isDirectory()).map(JarEntry::getName))
                    .allMatch(name -> name.matches("espalier/agent/.*|META-INF/[^/]*"));
        }
    }
}
