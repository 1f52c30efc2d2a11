package dev.espalier.benchmarks.archive;

import dev.espalier.benchmarks.harness.BenchmarkGroup;
import dev.espalier.benchmarks.harness.BenchmarkProbe;
import dev.espalier.benchmarks.harness.BenchmarkRow;
import dev.espalier.benchmarks.harness.BenchmarkTarget;
import dev.espalier.benchmarks.harness.JmhSettings;
import dev.espalier.benchmarks.harness.TimedWorkload;
import dev.espalier.ecs.archive.ArchiveFormat;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.function.IntFunction;

/** The rows of the {@code archive} table, and their targets. */
public final class ArchiveGroup implements BenchmarkGroup {
    private static final int SMALL = 100_000;
    private static final int LARGE = 1_000_000;
    private static final List<Integer> SIZES = List.of(SMALL, LARGE);
    private static final String NANOS = "ns/entity";

    private record Library(String name, IntFunction<LevelSaver> saver) {}

    private static final Library PACK = new Library("pack", size -> new PackSaver(size, false, ArchiveFormat.PACK));
    private static final Library GRAFT = new Library("graft", size -> new PackSaver(size, true, ArchiveFormat.PACK));
    private static final Library SCENE = new Library("scene", size -> new PackSaver(size, true, ArchiveFormat.SCENE));
    private static final Library ARTEMIS = new Library("Artemis JSON", ArtemisSaver::new);
    private static final Library KRYO = new Library("Kryo", KryoSaver::new);
    private static final Library OBJECT_PACK = new Library("pack of objects", ObjectPackSaver::new);
    private static final Library OBJECT_KRYO = new Library("Kryo with references", ObjectKryoSaver::new);

    @Override
    public String name() {
        return "archive";
    }

    @Override
    public JmhSettings effort(boolean quick, int size) {
        List<String> flags = JmhSettings.steadyHeap(4);
        return quick
                ? new JmhSettings(1, Duration.ofSeconds(2), 3, Duration.ofSeconds(1), flags)
                : new JmhSettings(2, Duration.ofSeconds(5), 5, Duration.ofSeconds(2), flags);
    }

    @Override
    public List<BenchmarkRow> rows() {
        List<BenchmarkRow> rows = new ArrayList<>();
        rows.addAll(compared("pack", save(PACK), ArchiveGroup::save));
        rows.addAll(compared("unpack", load(PACK), ArchiveGroup::load));
        rows.addAll(compared("graft", load(GRAFT), ArchiveGroup::load));
        rows.add(ofObjects("pack objects", NANOS, ArchiveGroup::save, new BenchmarkTarget.Speedup(2)));
        rows.add(ofObjects("unpack objects", NANOS, ArchiveGroup::load, new BenchmarkTarget.Speedup(2)));
        rows.add(ofObjects("file size of objects", "bytes/entity", ArchiveGroup::bytes, BenchmarkTarget.NONE));
        rows.add(new BenchmarkRow(
                "file size",
                "bytes/entity",
                SIZES,
                bytes(PACK),
                List.of(bytes(ARTEMIS), bytes(KRYO)),
                size -> BenchmarkTarget.NONE));
        return rows;
    }

    /** The rows of scene files, which the {@code everyday} table has. */
    public static List<BenchmarkRow> sceneRows() {
        IntFunction<BenchmarkTarget> twice = size -> new BenchmarkTarget.Speedup(2);
        return List.of(
                new BenchmarkRow("save a scene", NANOS, List.of(SMALL), save(SCENE), List.of(save(ARTEMIS)), twice),
                new BenchmarkRow("load a scene", NANOS, List.of(SMALL), load(SCENE), List.of(load(ARTEMIS)), twice));
    }

    private static List<BenchmarkRow> compared(
            String name, BenchmarkProbe ours, Function<Library, BenchmarkProbe> task) {
        BenchmarkProbe smaller = new BenchmarkProbe.Alias("at a tenth of the size", ours, size -> size / 10);
        return List.of(
                new BenchmarkRow(
                        name + " against Artemis",
                        NANOS,
                        SIZES,
                        ours,
                        List.of(task.apply(ARTEMIS)),
                        size -> new BenchmarkTarget.Speedup(30)),
                new BenchmarkRow(
                        name + " against Kryo",
                        NANOS,
                        SIZES,
                        ours,
                        List.of(task.apply(KRYO)),
                        size -> new BenchmarkTarget.Speedup(2)),
                // Ten times the entities in twenty times the time is half the speed for each.
                new BenchmarkRow(
                        name + " scaling",
                        NANOS,
                        List.of(LARGE),
                        ours,
                        List.of(smaller),
                        size -> new BenchmarkTarget.Speedup(0.5)));
    }

    private static BenchmarkRow ofObjects(
            String name, String unit, Function<Library, BenchmarkProbe> task, BenchmarkTarget target) {
        return new BenchmarkRow(
                name,
                unit,
                List.of(SMALL / 10, SMALL),
                task.apply(OBJECT_PACK),
                List.of(task.apply(OBJECT_KRYO)),
                size -> target);
    }

    private static BenchmarkProbe bytes(Library player) {
        return new BenchmarkProbe.Counted(
                player.name(), "file size", size -> player.saver().apply(size).save().length / (double) size);
    }

    private static BenchmarkProbe save(Library player) {
        return new BenchmarkProbe.Timed(
                player.name(), "save", size -> saving(player.saver().apply(size), size), size -> size);
    }

    private static BenchmarkProbe load(Library player) {
        return new BenchmarkProbe.Timed(
                player.name(), "load", size -> loading(player.saver().apply(size), size), size -> size);
    }

    private static TimedWorkload saving(LevelSaver saver, int size) {
        return new TimedWorkload() {
            private byte[] bytes = {};

            @Override
            public void run() {
                bytes = saver.save();
            }

            @Override
            public void check() {
                saver.prepareLoad();
                saver.load(bytes);
                checkLoaded(saver, size);
            }
        };
    }

    private static TimedWorkload loading(LevelSaver saver, int size) {
        byte[] bytes = saver.save();
        return new TimedWorkload() {
            @Override
            public void prepare() {
                saver.prepareLoad();
            }

            @Override
            public void run() {
                saver.load(bytes);
            }

            @Override
            public void check() {
                checkLoaded(saver, size);
            }
        };
    }

    private static void checkLoaded(LevelSaver saver, int size) {
        TimedWorkload.expect("the checksum", saver.expectedChecksum(size), saver.loadedChecksum());
    }
}
