package dev.espalier.benchmarks.harness;

import java.util.List;
import java.util.function.IntFunction;

/**
 * One comparison, at each of some sizes. Less is better in every unit.
 *
 * @param peers our figure is compared with the best of these
 */
public record Row(
        String name, String unit, List<Integer> sizes, Probe ours, List<Probe> peers, IntFunction<Target> target) {}
