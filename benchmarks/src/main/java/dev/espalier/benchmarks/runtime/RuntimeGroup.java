package dev.espalier.benchmarks.runtime;

import dev.espalier.benchmarks.harness.BenchmarkGroup;
import dev.espalier.benchmarks.harness.BenchmarkProbe;
import dev.espalier.benchmarks.harness.BenchmarkRow;
import dev.espalier.benchmarks.harness.BenchmarkTarget;
import dev.espalier.benchmarks.harness.JmhSettings;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.function.BiFunction;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.Stream;

/** The rows of the {@code runtime} table, and their targets. */
public final class RuntimeGroup implements BenchmarkGroup {
    private static final int SMALL = 100_000;
    private static final int LARGE = 1_000_000;
    private static final List<Integer> SIZES = List.of(SMALL, LARGE);
    private static final String NANOS = "ns/entity";
    private static final BenchmarkTarget AHEAD = new BenchmarkTarget.Speedup(1);

    /**
     * A library, or a way to use ours.
     *
     * @param sample the most entities that one run removes something from
     */
    private record Library(String name, BenchmarkGame.Maker maker, int sample) {
        Library(String name, BenchmarkGame.Maker maker) {
            this(name, maker, Integer.MAX_VALUE);
        }

        int removals(int size) {
            return Math.min(size, sample);
        }
    }

    private static final Library OBJECTS = new Library("objects", ObjectGame::new);
    private static final Library COLUMNS = new Library("columns", ColumnGame::new);
    private static final Library CURSORS = new Library("cursors", ObjectGame::withCursors);
    private static final Library TRACKED = new Library("tracked", ObjectGame::tracked);
    private static final Library ARTEMIS = new Library("Artemis", ArtemisBenchmarkGame::new);
    private static final Library DOMINION = new Library("Dominion", DominionBenchmarkGame::new);
    private static final Library FLEKS = new Library("Fleks", FleksBenchmarkGame::new);
    // Each removal searches a list of the entities, so a whole world would take minutes.
    private static final Library ASHLEY = new Library("Ashley", AshleyBenchmarkGame::new, 100);
    private static final List<Library> PEERS = List.of(ARTEMIS, ASHLEY, DOMINION, FLEKS);

    @Override
    public String name() {
        return "runtime";
    }

    @Override
    public JmhSettings effort(boolean quick, int size) {
        List<String> flags = JmhSettings.steadyHeap(size == SMALL ? 1 : 2);
        return quick
                ? new JmhSettings(1, Duration.ofMillis(500), 3, Duration.ofMillis(80), flags)
                : new JmhSettings(3, Duration.ofSeconds(1), 5, Duration.ofMillis(300), flags);
    }

    @Override
    public List<BenchmarkRow> rows() {
        BenchmarkProbe raw = new BenchmarkProbe.Timed("raw loop", "iterate", RuntimeWorkloads::rawLoop, size -> size);
        BenchmarkProbe twoThreads =
                iterate(new Library("two threads", (size, systems) -> ObjectGame.onThreads(size, systems, 2)));
        BenchmarkProbe oneThread =
                iterate(new Library("one thread", (size, systems) -> ObjectGame.onThreads(size, systems, 1)));
        List<BenchmarkRow> rows = new ArrayList<>();
        rows.addAll(both("iterate two types", RuntimeGroup::iterate, 1.2, 8, AHEAD));
        rows.add(new BenchmarkRow(
                "iterate two types, columns against arrays",
                NANOS,
                SIZES,
                iterate(COLUMNS),
                List.of(raw),
                size -> size == SMALL ? new BenchmarkTarget.Speedup(1 / 1.5) : BenchmarkTarget.NONE));
        rows.addAll(both("iterate from four systems", RuntimeGroup::fourSystems, 1.2, 8, AHEAD));
        rows.add(reportedSmall(
                "iterate from four systems, cursors", fourSystems(CURSORS), named("each", fourSystems(OBJECTS))));
        rows.addAll(both("iterate 10% after churn", RuntimeGroup::iterateTenth, 1.2, 1.8, BenchmarkTarget.NONE));
        rows.addAll(both("create with two components", RuntimeGroup::create, 2, 2, AHEAD));
        rows.addAll(both("add and remove, five queries", RuntimeGroup::addAndRemove, 3, 5, AHEAD));
        rows.addAll(both("random get", RuntimeGroup::randomGet, 0.9, 0.9, BenchmarkTarget.NONE));
        rows.addAll(both("destroy a list", RuntimeGroup::destroy, 1.2, 1.5, AHEAD));
        rows.add(memory(OBJECTS, 1.3));
        rows.add(memory(COLUMNS, 3));
        Stream.of(OBJECTS, CURSORS, COLUMNS).map(RuntimeGroup::allocation).forEach(rows::add);
        for (Library ours : List.of(OBJECTS, COLUMNS)) {
            BenchmarkProbe loop =
                    destroy(ours, "destroy in a loop", game -> ((EspalierGame) game).destroyPickedOneByOne());
            BenchmarkProbe batch = destroy(ours, "destroy a view", game -> ((EspalierGame) game).destroyInABatch());
            rows.add(reported("destroy one by one, " + ours.name(), loop, destroy(ARTEMIS)));
            rows.add(reported("batch destroy, " + ours.name(), batch, named("one by one", loop)));
        }
        rows.add(reportedSmall("batch add and remove a tag", tag("batch", true), tag("one by one", false)));
        rows.add(reportedSmall("tracking on, iterate and write", iterate(TRACKED), named("off", iterate(OBJECTS))));
        rows.add(reportedSmall(
                "tracking on, add and remove", addAndRemove(TRACKED), named("off", addAndRemove(OBJECTS))));
        rows.add(reported("two threads, a cube root each, objects", twoThreads, oneThread));
        rows.add(reported(
                "two threads, two additions each, columns",
                iterate(new Library("columns on two threads", ColumnGame::onTwoThreads)),
                named("one thread", iterate(COLUMNS))));
        return rows;
    }

    /** A row for each kind of storage, against all the peers. */
    private static List<BenchmarkRow> both(
            String name,
            Function<Library, BenchmarkProbe> task,
            double objects,
            double columns,
            BenchmarkTarget whenLarge) {
        List<BenchmarkProbe> peers = PEERS.stream().map(task).toList();
        BiFunction<Library, Double, BenchmarkRow> row = (ours, times) -> new BenchmarkRow(
                name + ", " + ours.name(),
                NANOS,
                SIZES,
                task.apply(ours),
                peers,
                size -> size == SMALL ? new BenchmarkTarget.Speedup(times) : whenLarge);
        return List.of(row.apply(OBJECTS, objects), row.apply(COLUMNS, columns));
    }

    private static BenchmarkRow reported(String name, BenchmarkProbe ours, BenchmarkProbe against) {
        return new BenchmarkRow(name, NANOS, SIZES, ours, List.of(against), size -> BenchmarkTarget.NONE);
    }

    /** For a row that a larger world would add only running time to. */
    private static BenchmarkRow reportedSmall(String name, BenchmarkProbe ours, BenchmarkProbe against) {
        return new BenchmarkRow(name, NANOS, List.of(SMALL), ours, List.of(against), size -> BenchmarkTarget.NONE);
    }

    private static BenchmarkProbe named(String name, BenchmarkProbe probe) {
        return new BenchmarkProbe.Alias(name, probe, size -> size);
    }

    private static BenchmarkRow memory(Library ours, double times) {
        Function<Library, BenchmarkProbe> bytes = player -> new BenchmarkProbe.Counted(
                player.name(), "memory", size -> RuntimeWorkloads.bytesEach(player.maker(), size));
        return new BenchmarkRow(
                "memory, " + ours.name(),
                "bytes/entity",
                SIZES,
                bytes.apply(ours),
                PEERS.stream().map(bytes).toList(),
                size -> new BenchmarkTarget.Speedup(times));
    }

    private static BenchmarkRow allocation(Library ours) {
        BenchmarkProbe bytes = new BenchmarkProbe.Counted(
                ours.name(), "allocation", size -> RuntimeWorkloads.bytesAPass(ours.maker(), size));
        return new BenchmarkRow(
                "allocation in a pass, " + ours.name(),
                "bytes",
                SIZES,
                bytes,
                List.of(),
                size -> new BenchmarkTarget.AtMost(0));
    }

    private static BenchmarkProbe iterate(Library player) {
        return new BenchmarkProbe.Timed(
                player.name(),
                "iterate",
                size -> RuntimeWorkloads.iterate(player.maker(), size, 1, false),
                size -> size);
    }

    private static BenchmarkProbe fourSystems(Library player) {
        return new BenchmarkProbe.Timed(
                player.name(),
                "four systems",
                size -> RuntimeWorkloads.iterate(player.maker(), size, 4, false),
                size -> 4.0 * size);
    }

    private static BenchmarkProbe iterateTenth(Library player) {
        return new BenchmarkProbe.Timed(
                player.name(),
                "iterate 10%",
                size -> RuntimeWorkloads.iterate(player.maker(), size, 1, true),
                size -> size / 10.0);
    }

    private static BenchmarkProbe create(Library player) {
        return new BenchmarkProbe.Timed(
                player.name(), "create", size -> RuntimeWorkloads.create(player.maker(), size), size -> size);
    }

    private static BenchmarkProbe addAndRemove(Library player) {
        return new BenchmarkProbe.Timed(
                player.name(),
                "add and remove",
                size -> RuntimeWorkloads.addAndRemove(player.maker(), size, player.removals(size)),
                player::removals);
    }

    private static BenchmarkProbe randomGet(Library player) {
        return new BenchmarkProbe.Timed(
                player.name(), "random get", size -> RuntimeWorkloads.randomGet(player.maker(), size), size -> size);
    }

    private static BenchmarkProbe destroy(Library player) {
        return destroy(player, "destroy", BenchmarkGame::destroyPicked);
    }

    private static BenchmarkProbe destroy(Library player, String task, Consumer<BenchmarkGame> how) {
        return new BenchmarkProbe.Timed(
                player.name(),
                task,
                size -> RuntimeWorkloads.destroy(player.maker(), size, player.removals(size), how),
                player::removals);
    }

    private static BenchmarkProbe tag(String who, boolean batched) {
        return new BenchmarkProbe.Timed(who, "tag", size -> RuntimeWorkloads.tag(size, batched), size -> size);
    }
}
