package dev.espalier.benchmarks.harness;

/** What a row has to reach at one size. */
public sealed interface BenchmarkTarget {
    /** The row is only reported. */
    BenchmarkTarget NONE = new None();

    /** See {@link #NONE}. */
    record None() implements BenchmarkTarget {}

    /** The best peer's figure is at least this many times ours. */
    record Speedup(double times) implements BenchmarkTarget {}

    /** Our figure is at most this, in the row's unit. */
    record AtMost(double limit) implements BenchmarkTarget {}
}
