package dev.espalier.benchmarks.harness;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One row at one size.
 *
 * @param peers best first
 */
public record Result(String row, int size, double ours, String unit, List<Peer> peers, Target target) {
    /** Another's figure, in the row's unit. */
    public record Peer(String name, double figure) {}

    @Nullable
    Peer best() {
        return peers.isEmpty() ? null : peers.get(0);
    }

    @Nullable
    Double speedup() {
        return peers.isEmpty() || ours == 0 ? null : peers.get(0).figure() / ours;
    }

    /** The least speed-up, or the greatest figure. */
    @Nullable
    Double goal() {
        if (target instanceof Target.Speedup speedup) {
            return speedup.times();
        }
        return target instanceof Target.AtMost most ? most.limit() : null;
    }

    /** Null with no target, or no peer to hold it against. */
    @Nullable
    Boolean met() {
        if (target instanceof Target.AtMost most) {
            return ours <= most.limit();
        }
        Double speedup = speedup();
        return (speedup != null && target instanceof Target.Speedup least) ? speedup >= least.times() : null;
    }
}
