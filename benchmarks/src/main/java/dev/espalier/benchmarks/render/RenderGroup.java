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
    /** The colours in one tile. Compression is most of the work, and plain tiles need least. */
    static final List<Integer> SHADES = List.of(4, 1);

    static final String OURS = "Espalier";
    static final String PEER = "tmxrasterizer";

    static String task(String who, int shades) {
        return who + " " + shades;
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
        return SHADES.stream()
                .map(shades -> new BenchmarkRow(
                        shades == 1 ? "plain tiles" : "speckled tiles",
                        "ms",
                        List.of(500 * 500),
                        new BenchmarkProbe.Staged(OURS, task(OURS, shades), RenderTrial.class),
                        List.of(new BenchmarkProbe.Staged(PEER, task(PEER, shades), RenderTrial.class)),
                        size -> new BenchmarkTarget.Speedup(2)))
                .toList();
    }
}
