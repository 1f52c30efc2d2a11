package dev.espalier.editor.game.launch;

import dev.espalier.inspector.internal.agent.attach.AgentAttacher;
import java.io.File;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.io.InputStream;
import java.lang.module.ModuleFinder;
import java.net.URI;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** A sample running in a second JVM, whose classes this one never loads. It ends when this JVM does. Any thread. */
public final class SampleProcess implements AutoCloseable {
    private static final String MAIN = "dev.espalier.samples.Samples";
    private static final Pattern READY = Pattern.compile("ready pid=(\\d{1,18})\\b");
    private static final int KEPT_ERROR_LINES = 20;
    private static final int GRACE_SECONDS = 5;

    private final Process process;
    private final CompletableFuture<Long> ready = new CompletableFuture<>();
    private final CompletableFuture<Integer> ended;
    private final Deque<String> lastErrors = new ArrayDeque<>();

    private SampleProcess(String name, Process process, Consumer<String> output, Consumer<String> errors) {
        this.process = process;
        CompletableFuture<?> out = ProcessOutput.drain(process.getInputStream(), output.andThen(this::noteReady));
        CompletableFuture<?> err = ProcessOutput.drain(process.getErrorStream(), errors.andThen(this::keep));
        ended = CompletableFuture.allOf(out, err, process.onExit()).thenApply(unused -> {
            String said = lastErrors.isEmpty() ? "" : ": " + String.join("\n", lastErrors);
            ready.completeExceptionally(new IOException(
                    "the " + name + " sample ended with code " + process.exitValue() + " before it was ready" + said));
            return process.exitValue();
        });
    }

    public static List<String> names() {
        return List.of("dungeon", "swarm", "showcase");
    }

    /** Starts a sample for the editor: its output is discarded, and its window stays behind. Does not wait for it. */
    public static SampleProcess start(String name, List<String> args) throws IOException {
        return start(List.of("-Despalier.samples.behind=true"), name, args, line -> {}, line -> {});
    }

    /** Starts a sample by itself, delivering each line of its stdout and stderr on background threads. */
    public static SampleProcess start(String name, List<String> args, Consumer<String> output, Consumer<String> errors)
            throws IOException {
        return start(List.of(), name, args, output, errors);
    }

    private static SampleProcess start(
            List<String> properties, String name, List<String> args, Consumer<String> output, Consumer<String> errors)
            throws IOException {
        if (!names().contains(name)) {
            throw new IOException("no sample is named \"" + name + "\"; there are " + String.join(", ", names()));
        }
        List<String> command = new ArrayList<>(java());
        command.addAll(properties);
        if (args.contains("--bug") && !args.contains("--no-agent")) {
            // The debugger needs the agent to name a line. This option cannot take a path that has a "=".
            AgentAttacher.agentJar()
                    .filter(jar -> !jar.toString().contains("="))
                    .ifPresent(jar -> command.add("-javaagent:" + jar));
        }
        command.addAll(List.of("-cp", classPath(), MAIN, name));
        command.addAll(args);
        return new SampleProcess(name, new ProcessBuilder(command).start(), output, errors);
    }

    /** A file on the samples' class path. */
    public static byte[] resource(String name) throws IOException {
        try (InputStream in = locate(name).toURL().openStream()) {
            return in.readAllBytes();
        }
    }

    static URI locate(String name) throws IOException {
        List<URL> urls = new ArrayList<>();
        for (String entry : classPath().split(File.pathSeparator, -1)) {
            urls.add(new File(entry).toURI().toURL());
        }
        try (URLClassLoader files = new URLClassLoader(urls.toArray(URL[]::new), null)) {
            URL found = files.findResource(name);
            if (found == null) {
                throw new FileNotFoundException("the samples have no " + name);
            }
            return URI.create(found.toString());
        }
    }

    private static String classPath() {
        return System.getProperty("espalier.samples.classpath", System.getProperty("java.class.path"));
    }

    private static List<String> java() {
        List<String> java = new ArrayList<>();
        java.add(Path.of(System.getProperty("java.home"), "bin", "java").toString());
        // Its stdin is a pipe from this JVM, which closes however this JVM ends.
        java.add("-Despalier.samples.tied=true");
        // From Java 21 on, an attach prints a warning without this.
        java.add("-XX:+EnableDynamicAgentLoading");
        for (String encoding : List.of("file", "stdout", "stderr")) {
            java.add("-D" + encoding + ".encoding=UTF-8");
        }
        String home = System.getProperty("espalier.home");
        if (home != null) {
            java.add("-Despalier.home=" + home);
        }
        String javafx = System.getProperty("espalier.javafx");
        if (javafx != null) {
            java.addAll(List.of("--module-path", javafx, "--add-modules", "javafx.graphics"));
        }
        if (Runtime.version().feature() >= 24) {
            boolean modular = javafx != null
                    || ModuleFinder.ofSystem().find("javafx.graphics").isPresent();
            java.add("--enable-native-access=" + (modular ? "javafx.graphics" : "ALL-UNNAMED"));
            java.add("--sun-misc-unsafe-memory-access=allow");
        }
        return java;
    }

    private void noteReady(String line) {
        Matcher matcher = READY.matcher(line);
        if (matcher.lookingAt()) {
            ready.complete(Long.parseLong(matcher.group(1)));
        }
    }

    private void keep(String line) {
        if (lastErrors.size() == KEPT_ERROR_LINES) {
            lastErrors.removeFirst();
        }
        lastErrors.addLast(line);
    }

    public Process process() {
        return process;
    }

    /** The sample's pid, once it ticks. Fails with an {@code IOException} that quotes its stderr if it ends first. */
    public CompletableFuture<Long> ready() {
        return ready;
    }

    /** Its exit code, once all its output has been delivered. */
    public CompletableFuture<Integer> ended() {
        return ended;
    }

    /** Ends the sample and waits for that, by force if it takes more than a few seconds. */
    @Override
    public void close() {
        process.destroy();
        try {
            if (!process.waitFor(GRACE_SECONDS, TimeUnit.SECONDS)) {
                process.destroyForcibly().waitFor();
            }
        } catch (InterruptedException e) {
            process.destroyForcibly();
            Thread.currentThread().interrupt();
        }
    }
}
