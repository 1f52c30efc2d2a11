package dev.espalier.benchmarks.harness;

import java.io.BufferedReader;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** One run of a {@link BenchmarkProbe.Staged} program: what it is asked for, and how its figures get back. */
public record BenchmarkTrial(int size, boolean quick, Set<String> tasks) {
    /** Whether frames are timed by their threads' processor time, which other work on the machine disturbs less. */
    public static final boolean CPU_CLOCK = Boolean.getBoolean("cpuClock");

    private static final String MARK = "figure\t";

    /** A program's work. */
    @FunctionalInterface
    public interface Script {
        void run(BenchmarkTrial trial) throws Exception;
    }

    /** The whole of a program's {@code main}. It ends the JVM, which a window's threads would keep alive. */
    public static void perform(String[] args, Script script) {
        Thread.setDefaultUncaughtExceptionHandler((thread, failure) -> abort(failure));
        try {
            script.run(new BenchmarkTrial(
                    Integer.parseInt(args[0]),
                    Boolean.parseBoolean(args[1]),
                    Set.of(Arrays.copyOfRange(args, 2, args.length))));
        } catch (Exception e) {
            abort(e);
        }
        System.exit(0);
    }

    @SuppressWarnings("SystemExitOutsideMain") // It is how a program's main fails.
    private static void abort(Throwable failure) {
        failure.printStackTrace();
        System.exit(1);
    }

    /** Fails the run unless the work was really done. */
    public static void check(boolean holds, String otherwise) {
        if (!holds) {
            throw new IllegalStateException(otherwise);
        }
    }

    public boolean wants(String... any) {
        return Arrays.stream(any).anyMatch(tasks::contains);
    }

    /** A count or a time for a quick run, which a full run triples. */
    public int times(int quickly) {
        return quick ? quickly : 3 * quickly;
    }

    public void report(String task, double figure) {
        System.out.println(MARK + task + "\t" + figure);
    }

    /** A JVM with this one's class path. */
    public static ProcessBuilder java(List<String> flags, Class<?> program, List<String> arguments) {
        List<String> command = new ArrayList<>();
        command.add(Path.of(System.getProperty("java.home"), "bin", "java").toString());
        command.addAll(flags);
        command.addAll(List.of("-cp", System.getProperty("java.class.path"), program.getName()));
        command.addAll(arguments);
        return new ProcessBuilder(command).redirectError(ProcessBuilder.Redirect.INHERIT);
    }

    /** Runs a program in an empty home folder. The user's flags also reach the JVMs that it starts. */
    Map<String, Double> launch(Class<?> program, List<String> flags, List<String> userFlags)
            throws IOException, InterruptedException {
        List<String> arguments = new ArrayList<>(List.of(Integer.toString(size), Boolean.toString(quick)));
        arguments.addAll(tasks);
        ProcessBuilder builder = java(flags, program, arguments);
        Path home = Files.createTempDirectory("espalier-benchmark");
        builder.environment().put("ESPALIER_HOME", home.toString());
        if (!userFlags.isEmpty()) {
            builder.environment()
                    .put(
                            "JDK_JAVA_OPTIONS",
                            userFlags.stream().map(flag -> '"' + flag + '"').collect(Collectors.joining(" ")));
        }
        Map<String, Double> figures = new HashMap<>();
        Process process = builder.start();
        try (BufferedReader lines = process.inputReader(StandardCharsets.UTF_8)) {
            lines.lines().forEach(line -> take(line, figures));
            check(process.waitFor() == 0, program.getSimpleName() + " failed at " + size + ", after " + figures);
        } finally {
            process.destroy();
            try (Stream<Path> files = Files.walk(home)) {
                files.sorted(Comparator.reverseOrder()).map(Path::toFile).forEach(file -> file.delete());
            }
        }
        check(figures.keySet().containsAll(tasks), program.getSimpleName() + " gave only " + figures.keySet());
        return figures;
    }

    private static void take(String line, Map<String, Double> figures) {
        int last = line.lastIndexOf('\t');
        if (line.startsWith(MARK)) {
            figures.put(line.substring(MARK.length(), last), Double.valueOf(line.substring(last + 1)));
        } else {
            System.err.println(line);
        }
    }
}
