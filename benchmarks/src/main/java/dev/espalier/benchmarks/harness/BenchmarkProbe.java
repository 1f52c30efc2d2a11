package dev.espalier.benchmarks.harness;

import java.util.function.IntFunction;
import java.util.function.IntToDoubleFunction;
import java.util.function.IntUnaryOperator;

/** A way to get one figure for a size. Probes of a group that share {@link #who} and {@link #task} are taken once. */
public sealed interface BenchmarkProbe {
    /** The library or variant, as the table names it. */
    String who();

    String task();

    /**
     * The nanoseconds of {@link TimedWorkload#run}, by JMH in a fresh JVM.
     *
     * @param divisor for a size, what a run's nanoseconds are divided by: its entities, say, or 1e6 for milliseconds
     */
    record Timed(String who, String task, IntFunction<TimedWorkload> workload, IntToDoubleFunction divisor)
            implements BenchmarkProbe {}

    /** Any other figure, worked out in the runner's own JVM. */
    record Counted(String who, String task, IntToDoubleFunction figure) implements BenchmarkProbe {}

    /**
     * A figure that a program reports through {@link BenchmarkTrial}. It runs once for each size, in a fresh JVM with the flags
     * of the group's {@link JmhSettings}, and takes all the tasks that are asked of it. A group has one such program.
     */
    record Staged(String who, String task, Class<?> program) implements BenchmarkProbe {}

    /** Another probe's figure under a new name, at the size that {@code size} makes of the row's. */
    record Alias(String who, BenchmarkProbe probe, IntUnaryOperator size) implements BenchmarkProbe {
        @Override
        public String task() {
            return probe.task();
        }
    }
}
