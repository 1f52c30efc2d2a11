package dev.espalier.benchmarks.harness;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The result of one row at one size.
 *
 * @param peers best first
 */
public record BenchmarkResult(
        String row, int size, double ours, String unit, List<Peer> peers, BenchmarkTarget target) {
    /** A peer's figure, in the row's unit. */
    public record Peer(String name, double figure) {}

    @Nullable
    Peer best() {
        return peers.isEmpty() ? null : peers.get(0);
    }

    @Nullable
    Double speedup() {
        return peers.isEmpty() || ours == 0 ? null : peers.get(0).figure() / ours;
    }

    /** The minimum speed-up, or the maximum figure. */
    @Nullable
    Double goal() {
        if (target instanceof BenchmarkTarget.Speedup speedup) {
            return speedup.times();
        }
        return target instanceof BenchmarkTarget.AtMost most ? most.limit() : null;
    }

    /** Returns null if there is no target, or no peer to compare with. */
    @Nullable
    Boolean met() {
        if (target instanceof BenchmarkTarget.AtMost most) {
            return ours <= most.limit();
        }
        Double speedup = speedup();
        return (speedup != null && target instanceof BenchmarkTarget.Speedup least) ? speedup >= least.times() : null;
    }
}
