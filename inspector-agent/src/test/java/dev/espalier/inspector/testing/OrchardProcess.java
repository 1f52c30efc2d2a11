package dev.espalier.inspector.testing;

import dev.espalier.inspector.internal.agent.attach.AgentAttacher;
import dev.espalier.inspector.internal.client.RemoteClient;
import dev.espalier.inspector.internal.client.WorldClient;
import dev.espalier.inspector.internal.discovery.RunningWorld;
import dev.espalier.inspector.internal.discovery.RunningWorlds;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/**
 * The libGDX sample, started with the agent on a {@link VirtualDisplay}. It needs both jars, so it is for tests named
 * {@code *IT}. The property {@code espalier.home} must name the same home, as it does in a {@link TemporaryHome}.
 */
public final class OrchardProcess implements AutoCloseable {
    private static final Path JAR = Path.of("../sample-gdx/target/orchard.jar");

    public final GameProcess game;
    private final VirtualDisplay display;

    private OrchardProcess(Path home, String... arguments) throws IOException {
        List<String> command = new ArrayList<>(List.of(
                "-XX:+UseSerialGC",
                "-XX:ErrorFile=" + home.resolve("crash.log"),
                "-javaagent:" + AgentAttacher.agentJar().orElseThrow() + "=timeout=60s",
                "-jar",
                JAR.toString()));
        command.addAll(List.of(arguments));
        display = new VirtualDisplay(home);
        try {
            game = display.launch(command.toArray(String[]::new));
        } catch (IOException e) {
            display.close();
            throw e;
        }
    }

    /** Starts on the menu, which has a stage and no ECS world. */
    public static OrchardProcess inMenu(Path home) throws IOException {
        return new OrchardProcess(home);
    }

    /** Starts on the level, where nothing but the lantern moves until a key is pressed. */
    public static OrchardProcess playing(Path home) throws IOException {
        return new OrchardProcess(home, "--play");
    }

    /** Starts on the level, with the bugs of the debugging guide. */
    public static OrchardProcess withBugs(Path home) throws IOException {
        return new OrchardProcess(home, "--play", "--bugs");
    }

    /** Waits for the game to serve a world of this engine, and connects to it. */
    public WorldClient connect(String engine) {
        Optional<RunningWorld> found = Calls.eventually().until(() -> find(engine), Optional::isPresent);
        return RemoteClient.connect(found.orElseThrow().url());
    }

    private Optional<RunningWorld> find(String engine) throws IOException {
        if (!game.process.isAlive()) {
            throw new AssertionError("the game has exited: " + game.output());
        }
        return RunningWorlds.list().stream()
                .filter(world ->
                        world.pid() == game.process.pid() && world.engine().equals(engine))
                .findFirst();
    }

    @Override
    public void close() {
        game.close();
        display.close();
    }
}
