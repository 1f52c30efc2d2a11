package dev.espalier.benchmarks.archive;

import dev.espalier.benchmarks.harness.Effort;
import dev.espalier.benchmarks.harness.Group;
import dev.espalier.benchmarks.harness.Probe;
import dev.espalier.benchmarks.harness.Row;
import dev.espalier.benchmarks.harness.Target;
import dev.espalier.benchmarks.harness.Workload;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.function.IntFunction;

/** The rows of the {@code archive} table, and their targets. */
public final class ArchiveGroup implements Group {
    private static final int SMALL = 100_000;
    private static final int LARGE = 1_000_000;
    private static final List<Integer> SIZES = List.of(SMALL, LARGE);
    private static final String NANOS = "ns/entity";

    private record Player(String name, IntFunction<Saver> saver) {}

    private static final Player PACK = new Player("pack", size -> new PackSaver(size, false));
    private static final Player GRAFT = new Player("graft", size -> new PackSaver(size, true));
    private static final Player ARTEMIS = new Player("Artemis JSON", ArtemisSaver::new);
    private static final Player KRYO = new Player("Kryo", KryoSaver::new);
    private static final Player OBJECT_PACK = new Player("pack of objects", ObjectPackSaver::new);
    private static final Player OBJECT_KRYO = new Player("Kryo with references", ObjectKryoSaver::new);

    @Override
    public String name() {
        return "archive";
    }

    @Override
    public Effort effort(boolean quick, int size) {
        List<String> flags = Effort.steadyHeap(4);
        return quick
                ? new Effort(1, Duration.ofSeconds(2), 3, Duration.ofSeconds(1), flags)
                : new Effort(2, Duration.ofSeconds(5), 5, Duration.ofSeconds(2), flags);
    }

    @Override
    public List<Row> rows() {
        List<Row> rows = new ArrayList<>();
        rows.addAll(compared("pack", save(PACK), ArchiveGroup::save));
        rows.addAll(compared("unpack", load(PACK), ArchiveGroup::load));
        rows.addAll(compared("graft", load(GRAFT), ArchiveGroup::load));
        rows.add(ofObjects("pack objects", NANOS, ArchiveGroup::save, new Target.Speedup(2)));
        rows.add(ofObjects("unpack objects", NANOS, ArchiveGroup::load, new Target.Speedup(2)));
        rows.add(ofObjects("file size of objects", "bytes/entity", ArchiveGroup::bytes, Target.NONE));
        rows.add(new Row(
                "file size",
                "bytes/entity",
                SIZES,
                bytes(PACK),
                List.of(bytes(ARTEMIS), bytes(KRYO)),
                size -> Target.NONE));
        return rows;
    }

    private static List<Row> compared(String name, Probe ours, Function<Player, Probe> task) {
        Probe smaller = new Probe.Alias("at a tenth of the size", ours, size -> size / 10);
        return List.of(
                new Row(
                        name + " against Artemis",
                        NANOS,
                        SIZES,
                        ours,
                        List.of(task.apply(ARTEMIS)),
                        size -> new Target.Speedup(30)),
                new Row(
                        name + " against Kryo",
                        NANOS,
                        SIZES,
                        ours,
                        List.of(task.apply(KRYO)),
                        size -> new Target.Speedup(2)),
                // Ten times the entities in twenty times the time is half the speed for each.
                new Row(
                        name + " scaling",
                        NANOS,
                        List.of(LARGE),
                        ours,
                        List.of(smaller),
                        size -> new Target.Speedup(0.5)));
    }

    private static Row ofObjects(String name, String unit, Function<Player, Probe> task, Target target) {
        return new Row(
                name,
                unit,
                List.of(SMALL / 10, SMALL),
                task.apply(OBJECT_PACK),
                List.of(task.apply(OBJECT_KRYO)),
                size -> target);
    }

    private static Probe bytes(Player player) {
        return new Probe.Counted(
                player.name(), "file size", size -> player.saver().apply(size).save().length / (double) size);
    }

    private static Probe save(Player player) {
        return new Probe.Timed(
                player.name(), "save", size -> saving(player.saver().apply(size), size), size -> size);
    }

    private static Probe load(Player player) {
        return new Probe.Timed(
                player.name(), "load", size -> loading(player.saver().apply(size), size), size -> size);
    }

    private static Workload saving(Saver saver, int size) {
        return new Workload() {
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

    private static Workload loading(Saver saver, int size) {
        byte[] bytes = saver.save();
        return new Workload() {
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

    private static void checkLoaded(Saver saver, int size) {
        Workload.expect("the checksum", saver.expectedChecksum(size), saver.loadedChecksum());
    }
}
