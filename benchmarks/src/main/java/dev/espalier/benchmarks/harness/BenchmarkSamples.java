package dev.espalier.benchmarks.harness;

import java.util.Arrays;
import java.util.List;
import java.util.stream.LongStream;

/** Many readings of one figure. */
public final class BenchmarkSamples {
    private final long[] sorted;

    public BenchmarkSamples(LongStream readings) {
        sorted = readings.sorted().toArray();
        BenchmarkTrial.check(sorted.length > 0, "nothing was measured");
    }

    public static BenchmarkSamples of(List<Long> readings) {
        return new BenchmarkSamples(readings.stream().mapToLong(Long::longValue));
    }

    /** The smallest reading that this percentage of them does not exceed. */
    public double percentile(int percent) {
        return sorted[Math.max(0, (sorted.length * percent + 99) / 100 - 1)];
    }

    public double median() {
        return percentile(50);
    }

    public double max() {
        return percentile(100);
    }

    public double mean() {
        return Arrays.stream(sorted).average().orElseThrow();
    }
}
