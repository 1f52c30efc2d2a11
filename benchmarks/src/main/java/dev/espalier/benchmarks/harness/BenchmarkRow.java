package dev.espalier.benchmarks.harness;

import java.util.List;
import java.util.function.IntFunction;

/**
 * One comparison, at each of some sizes. Less is better in every unit.
 *
 * @param peers our figure is compared with the best of these
 */
public record BenchmarkRow(
        String name,
        String unit,
        List<Integer> sizes,
        BenchmarkProbe ours,
        List<BenchmarkProbe> peers,
        IntFunction<BenchmarkTarget> target) {}
