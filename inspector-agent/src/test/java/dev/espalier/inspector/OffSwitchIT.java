package dev.espalier.inspector;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.espalier.ecs.World;
import dev.espalier.inspector.internal.agent.attach.AgentAttacher;
import dev.espalier.inspector.testing.GameProcess;
import dev.espalier.inspector.testing.Games;
import dev.espalier.inspector.testing.TemporaryHome;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.Set;
import org.junit.jupiter.api.Test;

class OffSwitchIT extends TemporaryHome {
    private static final String CLASS_PATH = System.getProperty("java.class.path");

    /** Attaches a world, and prints what that added to its JVM. */
    public static final class Watchful {
        private Watchful() {}

        public static void main(String[] args) {
            World world = new World();
            Set<Thread> before = Thread.getAllStackTraces().keySet();
            try (Inspector inspector = Inspector.attach(world)) {
                inspector.poll();
                world.tick();
                Set<Thread> added = new HashSet<>(Thread.getAllStackTraces().keySet());
                added.removeAll(before);
                System.out.println("url=" + !inspector.url().isEmpty() + " threads=" + !added.isEmpty());
            }
        }
    }

    @Test
    void attachThenOpensNoSocketStartsNoThreadAndWritesNoFile() throws Exception {
        for (String off : new String[] {"false", "flase"}) {
            assertThat(watch(off)).contains("url=false threads=false").doesNotContain("Socket", "Espalier:");
            assertThat(home.resolve("worlds")).doesNotExist();
        }
        assertThat(watch("true")).contains("url=true threads=true", "Socket");
        assertThat(home.resolve("worlds")).exists();
    }

    /** What the game printed, and the classes of the JDK that it loaded. */
    private String watch(String setting) throws IOException, InterruptedException {
        Path classes = home.resolve(setting + ".classes");
        try (GameProcess game = new GameProcess(
                home,
                "-Despalier.inspector=" + setting,
                "-XX:DumpLoadedClassList=" + classes,
                "-cp",
                CLASS_PATH,
                Watchful.class.getName())) {
            return game.finish() + Files.readString(classes);
        }
    }

    @Test
    void theAgentStaysOutHoweverItComes() throws Exception {
        try (GameProcess game = new GameProcess(
                home,
                "-Despalier.inspector=false",
                "-javaagent:" + AgentAttacher.agentJar().orElseThrow(),
                "-cp",
                CLASS_PATH,
                Games.Attached.class.getName())) {
            game.awaitOutput("playing");

            assertThatThrownBy(() -> AgentAttacher.attach(game.process.pid(), ""))
                    .hasMessageContaining("refuses the agent")
                    .hasMessageContaining("espalier.inspector");
            assertThat(game.finish()).contains("the agent is off", "espalier.inspector", "hp=40");
            assertThat(home.resolve("worlds")).doesNotExist();
        }
    }
}
