package dev.espalier.inspector.testing;

import dev.espalier.inspector.internal.discovery.RunningWorld;
import dev.espalier.inspector.internal.discovery.RunningWorlds;
import java.io.File;
import java.io.IOException;
import java.net.URISyntaxException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.StringJoiner;
import java.util.concurrent.TimeUnit;

/** A second JVM, whose home is the test's. */
public final class GameProcess implements AutoCloseable {
    public final Process process;
    private final Path log;

    public GameProcess(Path home, String... arguments) throws IOException {
        List<String> command = new ArrayList<>(
                List.of(Path.of(System.getProperty("java.home"), "bin", "java").toString(), "-XX:TieredStopAtLevel=1"));
        command.addAll(List.of(arguments));
        log = Files.createTempFile(home, "game", ".log");
        ProcessBuilder builder =
                new ProcessBuilder(command).redirectErrorStream(true).redirectOutput(log.toFile());
        builder.environment().put("ESPALIER_HOME", home.toString());
        process = builder.start();
    }

    /** The class path that holds these classes. */
    public static String pathOf(Class<?>... classes) throws URISyntaxException {
        StringJoiner path = new StringJoiner(File.pathSeparator);
        for (Class<?> type : classes) {
            path.add(Path.of(type.getProtectionDomain()
                            .getCodeSource()
                            .getLocation()
                            .toURI())
                    .toString());
        }
        return path.toString();
    }

    public List<RunningWorld> awaitWorlds(int count) {
        return Calls.eventually().until(RunningWorlds::list, worlds -> worlds.size() == count);
    }

    /** Lets the game's main method return, and gives what it printed once its JVM has exited by itself. */
    public String finish() throws IOException, InterruptedException {
        process.getOutputStream().close();
        if (!process.waitFor(60, TimeUnit.SECONDS) || process.exitValue() != 0) {
            throw new AssertionError("the game did not exit cleanly: " + Files.readString(log));
        }
        return Files.readString(log);
    }

    @Override
    public void close() {
        process.destroyForcibly().onExit().join();
    }
}
