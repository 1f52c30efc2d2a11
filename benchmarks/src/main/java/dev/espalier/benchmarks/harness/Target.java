package dev.espalier.benchmarks.harness;

/** What a row has to reach at one size. */
public sealed interface Target {
    /** The row is only reported. */
    Target NONE = new None();

    /** See {@link #NONE}. */
    record None() implements Target {}

    /** The best peer's figure is at least this many times ours. */
    record Speedup(double times) implements Target {}

    /** Our figure is at most this, in the row's unit. */
    record AtMost(double limit) implements Target {}
}
