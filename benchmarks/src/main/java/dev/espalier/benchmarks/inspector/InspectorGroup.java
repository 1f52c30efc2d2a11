package dev.espalier.benchmarks.inspector;

import dev.espalier.benchmarks.harness.BenchmarkGroup;
import dev.espalier.benchmarks.harness.BenchmarkProbe;
import dev.espalier.benchmarks.harness.BenchmarkRow;
import dev.espalier.benchmarks.harness.BenchmarkTarget;
import dev.espalier.benchmarks.harness.JmhSettings;
import dev.espalier.benchmarks.window.HeadlessWindowDriver;
import java.util.List;

/** The rows of the {@code inspector} table, and their targets. */
public final class InspectorGroup implements BenchmarkGroup {
    static final String ALONE = "without";
    static final String IDLE = "agent idle, added time";
    static final String IDLE_BYTES = "agent idle, allocation";
    static final String GDX_IDLE = "agent idle in a stage, added processor time";
    static final String GDX_IDLE_BYTES = "agent idle in a stage, allocation";
    static final String ATTACHED = "editor attached, cost at the 99th percentile";
    static final String ATTACHED_CPU = "editor attached, the same in processor time";
    static final String ATTACHED_FRAME = "editor attached, median frame";
    static final String EDIT = "an edit shows";
    static final String FIRST_ROWS = "first rows";
    static final String JUMP_TREE = "jump in the hierarchy";
    static final String JUMP_TABLE = "jump in a table";
    static final String QUERY = "query with a field test, first page";
    static final String SORT = "sort, first page";
    static final String SCANNING = "query and sort, cost at the 99th percentile";
    static final String PAN = "pan the viewport";
    static final String HEAP = "editor heap";
    static final String RECORDING = "recording, cost at the 99th percentile";
    static final String MINUTE = "recording, a minute of straight lines";
    static final String RANDOM_MINUTE = "recording, a minute of random steps";
    static final String BREAKPOINT = "breakpoint on one entity, added time";
    static final String WATCH = "frame while one entity's field is watched, with lines";
    static final String WATCH_ADDED = "the same, added time";
    static final String WATCH_POOL = "frame with a breakpoint over a pool, 1% written";
    static final String UNWATCHED = "unwatched";
    static final String WATCHPOINT = "JDI watchpoint";
    static final String PACK = "stall of a pack";
    static final String OPEN = "open an object and its four collections, processor time";
    static final String OPEN_SMALL = "100 items";
    static final String FLEKS_IDLE = "Fleks, agent idle, added processor time";
    static final String FLEKS_IDLE_BYTES = "Fleks, agent idle, added allocation";
    static final String FLEKS_CLIENT = "Fleks, client, added processor time at the 99th percentile";

    private static final List<Integer> SIZES = List.of(10_000, 100_000, 1_000_000);
    private static final List<Integer> SMALL = List.of(10_000);

    @Override
    public String name() {
        return "inspector";
    }

    @Override
    public JmhSettings effort(boolean quick, int size) {
        return JmhSettings.ofFlags(HeadlessWindowDriver.FLAGS);
    }

    @Override
    public List<BenchmarkRow> rows() {
        return List.of(
                row(IDLE, "µs/tick", SIZES, 5),
                row(IDLE_BYTES, "bytes", SIZES, 0),
                gdxRow(GDX_IDLE, "µs/tick", 0.01 * 1e6 / InspectedGame.TICKS_PER_SECOND),
                gdxRow(GDX_IDLE_BYTES, "bytes", 0),
                row(ATTACHED, "ms/tick", SIZES, 1),
                row(ATTACHED_CPU, "ms/tick", SIZES, 1),
                new BenchmarkRow(
                        ATTACHED_FRAME,
                        "ms",
                        SIZES,
                        probe("ours", ATTACHED_FRAME),
                        List.of(probe(ALONE, ALONE)),
                        size -> BenchmarkTarget.NONE),
                row(EDIT, "ms", SIZES, 2 * 1000.0 / InspectedGame.TICKS_PER_SECOND + 10),
                row(FIRST_ROWS, "ms", SIZES, 1000),
                row(JUMP_TREE, "ms", SIZES, 250),
                row(JUMP_TABLE, "ms", SIZES, 250),
                row(QUERY, "ms", SIZES, 1000),
                row(SORT, "ms", SIZES, 1000),
                row(SCANNING, "ms/tick", SIZES, 1),
                row(PAN, "ms/frame", SIZES, 33),
                row(HEAP, "MB", SIZES, 512),
                row(RECORDING, "ms/tick", SMALL, 1),
                row(MINUTE, "MB", SMALL, 256),
                row(RANDOM_MINUTE, "MB", SMALL, 256),
                row(BREAKPOINT, "µs/tick", SIZES, 10),
                watchRow(WATCH, UNWATCHED, new BenchmarkTarget.Speedup(1 / 1.05)),
                watchRow(WATCH_ADDED, WATCHPOINT, new BenchmarkTarget.Speedup(100)),
                watchRow(WATCH_POOL, UNWATCHED, BenchmarkTarget.NONE),
                row(PACK, "ms", SIZES, 50),
                new BenchmarkRow(
                        OPEN,
                        "µs",
                        List.of(1_000_000),
                        new BenchmarkProbe.Staged("ours", OPEN, ObjectOpeningTrial.class),
                        List.of(new BenchmarkProbe.Staged(OPEN_SMALL, OPEN_SMALL, ObjectOpeningTrial.class)),
                        size -> new BenchmarkTarget.Speedup(1)),
                fleksRow(FLEKS_IDLE, "µs/tick", 1e6 / InspectedGame.TICKS_PER_SECOND / 100),
                fleksRow(FLEKS_IDLE_BYTES, "bytes", 0),
                fleksRow(FLEKS_CLIENT, "ms/tick", 1));
    }

    private static BenchmarkRow watchRow(String name, String peer, BenchmarkTarget target) {
        return new BenchmarkRow(
                name,
                "µs/tick",
                List.of(10_000, 1_000_000),
                new BenchmarkProbe.Staged("ours", name, WatchTrial.class),
                List.of(new BenchmarkProbe.Staged(peer, peer, WatchTrial.class)),
                size -> target);
    }

    private static BenchmarkRow fleksRow(String name, String unit, double most) {
        BenchmarkProbe probe = new BenchmarkProbe.Staged("ours", name, FleksInspectorTrial.class);
        return new BenchmarkRow(
                name, unit, List.of(10_000, 100_000), probe, List.of(), size -> new BenchmarkTarget.AtMost(most));
    }

    private static BenchmarkRow row(String name, String unit, List<Integer> sizes, double most) {
        return new BenchmarkRow(
                name, unit, sizes, probe("ours", name), List.of(), size -> new BenchmarkTarget.AtMost(most));
    }

    private static BenchmarkRow gdxRow(String name, String unit, double most) {
        BenchmarkProbe probe = new BenchmarkProbe.Staged("ours", name, GdxIdleTrial.class);
        return new BenchmarkRow(name, unit, SMALL, probe, List.of(), size -> new BenchmarkTarget.AtMost(most));
    }

    private static BenchmarkProbe probe(String who, String task) {
        return new BenchmarkProbe.Staged(who, task, InspectorTrial.class);
    }
}
