package dev.espalier.benchmarks.harness;

import java.io.IOException;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.openjdk.jmh.runner.Runner;
import org.openjdk.jmh.runner.RunnerException;
import org.openjdk.jmh.runner.options.Options;
import org.openjdk.jmh.runner.options.OptionsBuilder;
import org.openjdk.jmh.runner.options.TimeValue;
import org.openjdk.jmh.runner.options.VerboseMode;

/** Measures a group's figures, each once. */
public final class BenchmarkRunner {
    private record Key(String who, String task, int size) {}

    private final BenchmarkGroup group;
    private final boolean quick;
    private final List<String> flags;
    private final Map<Key, Double> taken = new HashMap<>();
    private final Map<Key, Map<String, Double>> staged = new HashMap<>();
    private final List<BenchmarkRow> wanted;

    /** Takes the rows that will be asked for, since a staged program measures them all in one run. */
    public BenchmarkRunner(BenchmarkGroup group, List<BenchmarkRow> wanted, boolean quick, List<String> flags) {
        this.wanted = wanted;
        this.group = group;
        this.quick = quick;
        this.flags = flags;
    }

    public BenchmarkResult measure(BenchmarkRow row, int size, boolean withPeers) {
        double ours = figure(row.ours(), size, row.unit());
        List<BenchmarkResult.Peer> peers = (withPeers ? row.peers() : List.<BenchmarkProbe>of())
                .stream()
                        .map(peer -> new BenchmarkResult.Peer(peer.who(), figure(peer, size, row.unit())))
                        .sorted(Comparator.comparingDouble(BenchmarkResult.Peer::figure))
                        .toList();
        return new BenchmarkResult(
                row.name(), size, ours, row.unit(), peers, row.target().apply(size));
    }

    private double figure(BenchmarkProbe probe, int size, String unit) {
        if (probe instanceof BenchmarkProbe.Alias alias) {
            return figure(alias.probe(), alias.size().applyAsInt(size), unit);
        }
        return taken.computeIfAbsent(new Key(probe.who(), probe.task(), size), key -> {
            long start = System.nanoTime();
            double figure = take(probe, key);
            System.err.printf(
                    Locale.ROOT,
                    "%s, %s, %,d: %s %s (took %.1f s)%n",
                    key.task(),
                    key.who(),
                    size,
                    BenchmarkReport.number(figure),
                    unit,
                    (System.nanoTime() - start) / 1e9);
            return figure;
        });
    }

    private double take(BenchmarkProbe probe, Key key) {
        if (probe instanceof BenchmarkProbe.Staged it) {
            return Objects.requireNonNull(staged.computeIfAbsent(
                            new Key(it.program().getName(), "", key.size()), run -> launch(it.program(), run.size()))
                    .get(key.task()));
        }
        return probe instanceof BenchmarkProbe.Timed timed
                ? nanos(key) / timed.divisor().applyAsDouble(key.size())
                : ((BenchmarkProbe.Counted) probe).figure().applyAsDouble(key.size());
    }

    private Map<String, Double> launch(Class<?> program, int size) {
        Set<String> tasks = wanted.stream()
                .filter(row -> row.sizes().contains(size))
                .flatMap(row -> Stream.concat(Stream.of(row.ours()), row.peers().stream()))
                .filter(probe -> probe instanceof BenchmarkProbe.Staged it && it.program() == program)
                .map(BenchmarkProbe::task)
                .collect(Collectors.toSet());
        try {
            return new BenchmarkTrial(size, quick, tasks)
                    .launch(program, group.effort(quick, size).jvmFlags(), flags);
        } catch (IOException | InterruptedException e) {
            throw new IllegalStateException("cannot run " + program.getSimpleName(), e);
        }
    }

    private double nanos(Key key) {
        JmhSettings effort = group.effort(quick, key.size());
        Options options = new OptionsBuilder()
                .include(WorkloadBenchmark.class.getName())
                .param("group", group.getClass().getName())
                .param("who", key.who())
                .param("task", key.task())
                .param("size", Integer.toString(key.size()))
                .forks(effort.forks())
                .warmupIterations(1)
                .warmupTime(TimeValue.milliseconds(effort.warmup().toMillis()))
                .measurementIterations(effort.iterations())
                .measurementTime(TimeValue.milliseconds(effort.each().toMillis()))
                .jvmArgs(Stream.concat(effort.jvmFlags().stream(), flags.stream())
                        .toArray(String[]::new))
                .shouldFailOnError(true)
                .verbosity(flags.isEmpty() ? VerboseMode.SILENT : VerboseMode.NORMAL)
                .build();
        try {
            return new Runner(options)
                    .runSingle()
                    .getPrimaryResult()
                    .getStatistics()
                    .getPercentile(50);
        } catch (RunnerException e) {
            throw new IllegalStateException(key.task() + " failed for " + key.who() + " at " + key.size(), e);
        }
    }
}
