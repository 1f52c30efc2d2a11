package dev.espalier.editor.testing;

import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.io.BufferedReader;
import java.io.IOException;
import java.io.PrintStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.TimeUnit;

/** A JVM on the tests' class path, which takes commands as lines. Closing it kills it. */
public final class ChildJvm implements AutoCloseable {
    public final Process process;
    private final BlockingQueue<String> unread = new LinkedBlockingQueue<>();
    private final List<String> printed = new CopyOnWriteArrayList<>();
    private final PrintStream commands;
    private final Thread reader;

    /** Its output goes through a pipe, since it may be unable to write files. */
    public ChildJvm(List<String> command) throws IOException {
        process = new ProcessBuilder(command).redirectErrorStream(true).start();
        commands = new PrintStream(process.getOutputStream(), true, StandardCharsets.UTF_8);
        reader = new Thread(this::read, "child-output");
        reader.setDaemon(true);
        reader.start();
    }

    /** Runs a command whose files cannot grow beyond so many of the shell's blocks. Skips the test where it cannot. */
    public static ChildJvm withSmallDisk(int blocks, List<String> command) throws IOException {
        assumeTrue(Files.isExecutable(Path.of("/bin/sh")), "a full disk is imitated with a POSIX shell's ulimit");
        List<String> limited =
                new ArrayList<>(List.of("/bin/sh", "-c", "ulimit -f " + blocks + " && exec \"$@\"", "sh"));
        limited.addAll(command);
        return new ChildJvm(limited);
    }

    public static List<String> java(Path home, List<String> options, Class<?> main, Object... args) {
        List<String> command = new ArrayList<>(List.of(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "-XX:TieredStopAtLevel=1",
                "-XX:+UseSerialGC",
                "-XX:-UsePerfData",
                "-Despalier.home=" + home,
                "-cp",
                System.getProperty("java.class.path")));
        command.addAll(options);
        command.add(main.getName());
        Arrays.stream(args).map(String::valueOf).forEach(command::add);
        return command;
    }

    private void read() {
        try (BufferedReader lines = process.inputReader(StandardCharsets.UTF_8)) {
            for (String line = lines.readLine(); line != null; line = lines.readLine()) {
                printed.add(line);
                unread.add(line);
            }
        } catch (IOException killed) {
            // Killing a process closes its streams.
        }
    }

    public void tell(String command) {
        commands.println(command);
    }

    /** Skips to the next line that holds this text, and gives what follows the text. */
    public String await(String text) throws InterruptedException {
        long deadline = System.nanoTime() + TimeUnit.MINUTES.toNanos(2);
        while (System.nanoTime() - deadline < 0 && (reader.isAlive() || !unread.isEmpty())) {
            String line = unread.poll(100, TimeUnit.MILLISECONDS);
            if (line != null && line.contains(text)) {
                return line.substring(line.indexOf(text) + text.length());
            }
        }
        throw new AssertionError("never printed \"" + text + "\", but:\n" + output());
    }

    /** Sends a command that is answered by a line of the form {@code command=answer}. */
    public String ask(String command) throws InterruptedException {
        tell(command);
        return await(command + "=");
    }

    public String output() {
        return String.join("\n", printed);
    }

    /** Ends it as a crash would, with no chance to tidy up. */
    public void kill() {
        process.destroyForcibly().onExit().join();
    }

    @Override
    public void close() {
        kill();
    }
}
