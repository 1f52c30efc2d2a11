package dev.espalier.inspector.testing;

import dev.espalier.inspector.internal.discovery.RunningWorld;
import dev.espalier.inspector.internal.discovery.RunningWorlds;
import java.io.File;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.URISyntaxException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.StringJoiner;
import java.util.concurrent.TimeUnit;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** A second JVM, whose home is the test's. */
public final class GameProcess implements AutoCloseable {
    public final Process process;
    private final Path log;

    private int asked;

    public GameProcess(Path home, String... arguments) throws IOException {
        this(Jdks.OWN, home, arguments);
    }

    public GameProcess(Path jdk, Path home, String... arguments) throws IOException {
        this(jdk, home, Map.of(), arguments);
    }

    public GameProcess(Path jdk, Path home, Map<String, String> environment, String... arguments) throws IOException {
        List<String> command = new ArrayList<>(List.of(jdk.resolve("bin/java").toString(), "-XX:TieredStopAtLevel=1"));
        command.addAll(List.of(arguments));
        log = Files.createTempFile(home, "game", ".log");
        ProcessBuilder builder =
                new ProcessBuilder(command).redirectErrorStream(true).redirectOutput(log.toFile());
        builder.environment().put("ESPALIER_HOME", home.toString());
        builder.environment().putAll(environment);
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

    /** Sends a line to a game that has a console, and gives its answer. */
    public String ask(String command) {
        try {
            process.getOutputStream().write((command + "\n").getBytes(StandardCharsets.UTF_8));
            process.getOutputStream().flush();
            return awaitOutput("answer " + ++asked + ": (.*);").group(1);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** What the game has printed so far. */
    public String output() throws IOException {
        return Files.readString(log);
    }

    public Matcher awaitOutput(String regex) {
        Pattern pattern = Pattern.compile(regex);
        return Calls.eventually()
                .pollInterval(Duration.ofMillis(2))
                .until(
                        () -> {
                            boolean alive = process.isAlive();
                            Matcher matcher = pattern.matcher(Files.readString(log));
                            if (matcher.find()) {
                                return Optional.of(matcher);
                            } else if (alive) {
                                return Optional.<Matcher>empty();
                            }
                            throw new AssertionError("the game has exited: " + Files.readString(log));
                        },
                        Optional::isPresent)
                .orElseThrow();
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
