package dev.espalier.benchmarks.render;

import dev.espalier.benchmarks.harness.BenchmarkGroup;
import dev.espalier.benchmarks.harness.BenchmarkProbe;
import dev.espalier.benchmarks.harness.BenchmarkRow;
import dev.espalier.benchmarks.harness.BenchmarkTarget;
import dev.espalier.benchmarks.harness.JmhSettings;
import java.time.Duration;
import java.util.List;

/** The rows of the {@code render} table. Their size is the number of cells in each of the map's four layers. */
public final class RenderGroup implements BenchmarkGroup {
    static final List<Integer> TILE_SIDES = List.of(16, 32);
    static final String OURS = "Espalier";
    static final String PEER = "tmxrasterizer";

    static String task(String who, int tileSide) {
        return who + " " + tileSide;
    }

    @Override
    public String name() {
        return "render";
    }

    @Override
    public JmhSettings effort(boolean quick, int size) {
        return new JmhSettings(1, Duration.ZERO, 1, Duration.ZERO, List.of());
    }

    @Override
    public List<BenchmarkRow> rows() {
        return TILE_SIDES.stream()
                .map(side -> new BenchmarkRow(
                        "render, " + side + "-pixel tiles",
                        "ms",
                        List.of(500 * 500),
                        new BenchmarkProbe.Staged(OURS, task(OURS, side), RenderTrial.class),
                        List.of(new BenchmarkProbe.Staged(PEER, task(PEER, side), RenderTrial.class)),
                        size -> new BenchmarkTarget.Speedup(2)))
                .toList();
    }
}
