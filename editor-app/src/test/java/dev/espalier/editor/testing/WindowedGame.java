package dev.espalier.editor.testing;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.espalier.inspector.internal.client.RemoteClient;
import dev.espalier.inspector.internal.client.WorldClient;
import dev.espalier.inspector.internal.discovery.RunningWorld;
import dev.espalier.inspector.internal.discovery.RunningWorlds;
import java.io.File;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;

/**
 * A libGDX game with the agent, on an Xvfb server of its own. It needs the packaged jars, so it is for tests named
 * {@code *IT}. Without Xvfb the test is skipped.
 */
public final class WindowedGame implements AutoCloseable {

    private static final Path AGENT = Path.of("../inspector-agent/target/espalier-agent.jar");

    /** Its manifest brings LWJGL and the native libraries. */
    private static final Path ORCHARD = Path.of("../sample-gdx/target/orchard.jar");

    private final Path home;
    private final Process display;
    private final ChildJvm game;

    private WindowedGame(Path home, String classPath, String... main) throws IOException {
        assumeTrue(
                Arrays.stream(System.getenv("PATH").split(File.pathSeparator))
                        .anyMatch(folder -> Files.isExecutable(Path.of(folder, "Xvfb"))),
                "needs Xvfb and OpenGL");
        this.home = home;
        display = new ProcessBuilder("Xvfb", "-displayfd", "1", "-nolisten", "tcp", "-noreset")
                .redirectError(ProcessBuilder.Redirect.DISCARD)
                .start();
        List<String> command = new ArrayList<>(List.of(
                "env",
                "XDG_SESSION_TYPE=x11",
                "DISPLAY=:" + display.inputReader(StandardCharsets.UTF_8).readLine(),
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "-XX:TieredStopAtLevel=1",
                "-XX:+UseSerialGC",
                "-Despalier.home=" + home,
                "-javaagent:" + AGENT + "=timeout=60s",
                "-cp",
                classPath));
        command.addAll(List.of(main));
        game = new ChildJvm(command);
    }

    /** The sample, on its level. */
    public static WindowedGame orchard(Path home) throws IOException {
        return new WindowedGame(home, ORCHARD.toString(), "dev.espalier.samples.orchard.OrchardGame", "--play");
    }

    /** The sample, with a folder of resources that come before its own. */
    public static WindowedGame orchard(Path home, Path resources) throws IOException {
        return new WindowedGame(
                home, resources + File.pathSeparator + ORCHARD, "dev.espalier.samples.orchard.OrchardGame", "--play");
    }

    /** A game among the tests' classes. */
    public static WindowedGame of(Path home, Class<?> main) throws IOException {
        return new WindowedGame(
                home, ORCHARD + File.pathSeparator + System.getProperty("java.class.path"), main.getName());
    }

    /** Waits for the game to serve a world of this engine, and connects to it. */
    public WorldClient connect(String engine) {
        String before = System.getProperty("espalier.home");
        System.setProperty("espalier.home", home.toString());
        try {
            return RemoteClient.connect(Fx.patiently()
                    .until(() -> find(engine), Optional::isPresent)
                    .orElseThrow()
                    .url());
        } finally {
            System.setProperty("espalier.home", before);
        }
    }

    private Optional<RunningWorld> find(String engine) throws IOException {
        assertThat(game.process.isAlive()).as(game::output).isTrue();
        return RunningWorlds.list().stream()
                .filter(world -> world.engine().equals(engine))
                .findFirst();
    }

    @Override
    public void close() {
        game.close();
        display.destroy();
        display.onExit().join();
    }
}
