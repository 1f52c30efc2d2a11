package dev.espalier.benchmarks.inspector;

import dev.espalier.benchmarks.harness.BenchmarkSamples;
import dev.espalier.benchmarks.harness.BenchmarkTrial;
import dev.espalier.benchmarks.harness.JmhSettings;
import dev.espalier.benchmarks.window.HeadlessWindowDriver;
import dev.espalier.inspector.internal.agent.attach.AgentAttacher;
import dev.espalier.inspector.internal.discovery.RunningWorld;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.PrintStream;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.time.Duration;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import java.util.stream.Stream;

/** A {@link InspectedGame} in a JVM of its own. */
public final class InspectedGameProcess implements AutoCloseable {
    /** Begins an answer, which sets it apart from whatever a JVM flag prints. */
    public static final String MARK = "= ";

    /** The nanoseconds of each frame, those of them spent outside the game's system, and the bytes allocated. */
    record Frames(BenchmarkSamples whole, BenchmarkSamples cost, BenchmarkSamples allocated) {}

    private final Process process;
    private final BufferedReader answers;
    private final PrintStream commands;

    /** The engine is {@code espalier} or {@code fleks}. */
    InspectedGameProcess(int size, String engine) throws IOException {
        this(InspectedGame.class, List.of(Integer.toString(size), engine));
    }

    /** Another game that marks its answers in the same way. */
    public InspectedGameProcess(Class<?> game, List<String> arguments) throws IOException {
        this(List.of(), game, arguments);
    }

    InspectedGameProcess(List<String> flags, Class<?> game, List<String> arguments) throws IOException {
        List<String> all = Stream.concat(JmhSettings.steadyHeap(2).stream(), flags.stream())
                .toList();
        process = BenchmarkTrial.java(all, game, arguments).start();
        answers = process.inputReader(StandardCharsets.UTF_8);
        commands = new PrintStream(process.getOutputStream(), true, StandardCharsets.UTF_8);
    }

    long pid() {
        return process.pid();
    }

    /** Loads the agent, and gives the world's url. */
    public String loadAgent() throws IOException, InterruptedException {
        AgentAttacher.attach(process.pid(), "");
        List<RunningWorld> worlds = AgentAttacher.awaitWorlds(process.pid(), Duration.ofMinutes(1));
        BenchmarkTrial.check(worlds.size() == 1, "the agent serves no world");
        return worlds.get(0).url();
    }

    /** Runs the loop with the system idle until the JIT has compiled it, as in a game that has run for minutes. */
    void warm() {
        // In one burst the frames would end before the compiler reached them, and it drops methods that are idle.
        for (int burst = 0; burst < 60; burst++) {
            ask("empty", 500);
            pass(1);
        }
        pass(30);
    }

    /** Runs frames with no pause between them. */
    void hurry(int frames) {
        ask("extra", frames);
    }

    /** Whether each step is random, which a recording cannot predict. */
    void setWandering(boolean wandering) {
        ask("wander", wandering ? 1 : 0);
    }

    /** The number of the next frame. */
    int now() {
        return (int) ask("extra", 0)[0];
    }

    void pass(int frames) {
        for (int end = now() + frames, left = frames; left > 0; left = end - now()) {
            LockSupport.parkNanos(TimeUnit.SECONDS.toNanos(left) / InspectedGame.TICKS_PER_SECOND);
        }
    }

    Frames next(int frames) {
        int start = now();
        pass(frames);
        return since(start);
    }

    /** Reading that clock can make the scheduler switch threads, so no frame is timed by both. */
    Frames nextByCpuClock(int frames) {
        ask("cpu", 1);
        pass(2);
        Frames timed = next(frames);
        ask("cpu", 0);
        pass(2);
        return timed;
    }

    Frames since(int frame) {
        return new Frames(samples("whole", frame), samples("cost", frame), samples("allocated", frame));
    }

    private BenchmarkSamples samples(String what, int since) {
        return new BenchmarkSamples(Arrays.stream(ask(what, since)));
    }

    public long[] ask(String command, int number) {
        commands.println(command + " " + number);
        try {
            for (String line = answers.readLine(); line != null; line = answers.readLine()) {
                if (line.startsWith(MARK)) {
                    return Arrays.stream(line.substring(MARK.length()).split(" ", -1))
                            .mapToLong(Long::parseLong)
                            .toArray();
                }
                System.err.println(line);
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        throw new IllegalStateException("the game has ended");
    }

    @Override
    public void close() {
        commands.close();
        HeadlessWindowDriver.await(process.onExit());
    }
}
