package dev.espalier.benchmarks.picture;

import dev.espalier.benchmarks.harness.BenchmarkGroup;
import dev.espalier.benchmarks.harness.BenchmarkProbe;
import dev.espalier.benchmarks.harness.BenchmarkRow;
import dev.espalier.benchmarks.harness.BenchmarkTarget;
import dev.espalier.benchmarks.harness.JmhSettings;
import dev.espalier.benchmarks.window.HeadlessWindowDriver;
import java.time.Duration;
import java.util.List;

/** The rows of the {@code picture} table. */
public final class PictureGroup implements BenchmarkGroup {
    static final String CAPTURED = "a captured frame";
    static final String BATCHED = "batched";
    static final String CAPTURED_DRAWN = "a captured frame, with software OpenGL";
    static final String DRAWN = "drawn";
    static final String SKIPPED = "a frame between two captures";
    static final String IDLE_BYTES = "nobody looks, added allocation";
    static final String FRAME_BYTES = "a frame on the socket";

    static final String PAN_STILL = "pan in the editor";
    static final String PAN_MOVING = "pan in the editor, every sprite moving";

    private static final List<Integer> SIZES = List.of(1_000, 10_000);
    private static final BenchmarkTarget TWICE = new BenchmarkTarget.Speedup(0.5);

    @Override
    public String name() {
        return "picture";
    }

    @Override
    public JmhSettings effort(boolean quick, int size) {
        return new JmhSettings(1, Duration.ZERO, 1, Duration.ZERO, HeadlessWindowDriver.FLAGS);
    }

    @Override
    public List<BenchmarkRow> rows() {
        return List.of(
                row(CAPTURED, "µs", TWICE, probe("the batch alone", BATCHED)),
                row(CAPTURED_DRAWN, "µs", TWICE, probe("the batch alone", DRAWN)),
                row(SKIPPED, "µs", BenchmarkTarget.NONE, probe("the batch alone", BATCHED)),
                row(IDLE_BYTES, "bytes", new BenchmarkTarget.AtMost(0)),
                row(FRAME_BYTES, "bytes/sprite", BenchmarkTarget.NONE),
                panRow(PAN_STILL),
                panRow(PAN_MOVING));
    }

    private static BenchmarkRow row(String name, String unit, BenchmarkTarget target, BenchmarkProbe... peers) {
        return new BenchmarkRow(name, unit, SIZES, probe("Espalier", name), List.of(peers), size -> target);
    }

    private static BenchmarkRow panRow(String name) {
        return new BenchmarkRow(
                name,
                "ms/frame",
                SIZES,
                new BenchmarkProbe.Staged("Espalier", name, PicturePanTrial.class),
                List.of(),
                size -> new BenchmarkTarget.AtMost(33));
    }

    private static BenchmarkProbe probe(String who, String task) {
        return new BenchmarkProbe.Staged(who, task, PictureTrial.class);
    }
}
