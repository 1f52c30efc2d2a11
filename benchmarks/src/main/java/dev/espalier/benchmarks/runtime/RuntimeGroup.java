package dev.espalier.benchmarks.runtime;

import dev.espalier.benchmarks.harness.Effort;
import dev.espalier.benchmarks.harness.Group;
import dev.espalier.benchmarks.harness.Probe;
import dev.espalier.benchmarks.harness.Row;
import dev.espalier.benchmarks.harness.Target;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.function.BiFunction;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.Stream;

/** The rows of the {@code runtime} table, and their targets. */
public final class RuntimeGroup implements Group {
    private static final int SMALL = 100_000;
    private static final int LARGE = 1_000_000;
    private static final List<Integer> SIZES = List.of(SMALL, LARGE);
    private static final String NANOS = "ns/entity";
    private static final Target AHEAD = new Target.Speedup(1);

    /**
     * A library, or a way to use ours.
     *
     * @param sample the most entities that one run removes something from
     */
    private record Player(String name, Game.Maker maker, int sample) {
        Player(String name, Game.Maker maker) {
            this(name, maker, Integer.MAX_VALUE);
        }

        int removals(int size) {
            return Math.min(size, sample);
        }
    }

    private static final Player OBJECTS = new Player("objects", ObjectGame::new);
    private static final Player COLUMNS = new Player("columns", ColumnGame::new);
    private static final Player CURSORS = new Player("cursors", ObjectGame::withCursors);
    private static final Player TRACKED = new Player("tracked", ObjectGame::tracked);
    private static final Player ARTEMIS = new Player("Artemis", ArtemisGame::new);
    private static final Player DOMINION = new Player("Dominion", DominionGame::new);
    private static final Player FLEKS = new Player("Fleks", FleksGame::new);
    // Each removal searches a list of the entities, so a whole world would take minutes.
    private static final Player ASHLEY = new Player("Ashley", AshleyGame::new, 100);
    private static final List<Player> PEERS = List.of(ARTEMIS, ASHLEY, DOMINION, FLEKS);

    @Override
    public String name() {
        return "runtime";
    }

    @Override
    public Effort effort(boolean quick, int size) {
        List<String> flags = Effort.steadyHeap(size == SMALL ? 1 : 2);
        return quick
                ? new Effort(1, Duration.ofMillis(500), 3, Duration.ofMillis(80), flags)
                : new Effort(3, Duration.ofSeconds(1), 5, Duration.ofMillis(300), flags);
    }

    @Override
    public List<Row> rows() {
        Probe raw = new Probe.Timed("raw loop", "iterate", Tasks::rawLoop, size -> size);
        Probe twoThreads =
                iterate(new Player("two threads", (size, systems) -> ObjectGame.onThreads(size, systems, 2)));
        Probe oneThread = iterate(new Player("one thread", (size, systems) -> ObjectGame.onThreads(size, systems, 1)));
        List<Row> rows = new ArrayList<>();
        rows.addAll(both("iterate two types", RuntimeGroup::iterate, 1.2, 8, AHEAD));
        rows.add(new Row(
                "iterate two types, columns against arrays",
                NANOS,
                SIZES,
                iterate(COLUMNS),
                List.of(raw),
                size -> size == SMALL ? new Target.Speedup(1 / 1.5) : Target.NONE));
        rows.addAll(both("iterate from four systems", RuntimeGroup::fourSystems, 1.2, 8, AHEAD));
        rows.add(reportedSmall(
                "iterate from four systems, cursors", fourSystems(CURSORS), named("each", fourSystems(OBJECTS))));
        rows.addAll(both("iterate 10% after churn", RuntimeGroup::iterateTenth, 1.2, 1.8, Target.NONE));
        rows.addAll(both("create with two components", RuntimeGroup::create, 2, 2, AHEAD));
        rows.addAll(both("add and remove, five queries", RuntimeGroup::addAndRemove, 3, 5, AHEAD));
        rows.addAll(both("random get", RuntimeGroup::randomGet, 0.9, 0.9, Target.NONE));
        rows.addAll(both("destroy a list", RuntimeGroup::destroy, 1.2, 1.5, AHEAD));
        rows.add(memory(OBJECTS, 1.3));
        rows.add(memory(COLUMNS, 3));
        Stream.of(OBJECTS, CURSORS, COLUMNS).map(RuntimeGroup::allocation).forEach(rows::add);
        for (Player ours : List.of(OBJECTS, COLUMNS)) {
            Probe loop = destroy(ours, "destroy in a loop", game -> ((EspalierGame) game).destroyPickedOneByOne());
            Probe batch = destroy(ours, "destroy a view", game -> ((EspalierGame) game).destroyInABatch());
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
                iterate(new Player("columns on two threads", ColumnGame::onTwoThreads)),
                named("one thread", iterate(COLUMNS))));
        return rows;
    }

    /** A row for each kind of storage, against all the peers. */
    private static List<Row> both(
            String name, Function<Player, Probe> task, double objects, double columns, Target whenLarge) {
        List<Probe> peers = PEERS.stream().map(task).toList();
        BiFunction<Player, Double, Row> row = (ours, times) -> new Row(
                name + ", " + ours.name(),
                NANOS,
                SIZES,
                task.apply(ours),
                peers,
                size -> size == SMALL ? new Target.Speedup(times) : whenLarge);
        return List.of(row.apply(OBJECTS, objects), row.apply(COLUMNS, columns));
    }

    private static Row reported(String name, Probe ours, Probe against) {
        return new Row(name, NANOS, SIZES, ours, List.of(against), size -> Target.NONE);
    }

    /** For a row that a larger world would add only running time to. */
    private static Row reportedSmall(String name, Probe ours, Probe against) {
        return new Row(name, NANOS, List.of(SMALL), ours, List.of(against), size -> Target.NONE);
    }

    private static Probe named(String name, Probe probe) {
        return new Probe.Alias(name, probe, size -> size);
    }

    private static Row memory(Player ours, double times) {
        Function<Player, Probe> bytes =
                player -> new Probe.Counted(player.name(), "memory", size -> Tasks.bytesEach(player.maker(), size));
        return new Row(
                "memory, " + ours.name(),
                "bytes/entity",
                SIZES,
                bytes.apply(ours),
                PEERS.stream().map(bytes).toList(),
                size -> new Target.Speedup(times));
    }

    private static Row allocation(Player ours) {
        Probe bytes = new Probe.Counted(ours.name(), "allocation", size -> Tasks.bytesAPass(ours.maker(), size));
        return new Row(
                "allocation in a pass, " + ours.name(), "bytes", SIZES, bytes, List.of(), size -> new Target.AtMost(0));
    }

    private static Probe iterate(Player player) {
        return new Probe.Timed(
                player.name(), "iterate", size -> Tasks.iterate(player.maker(), size, 1, false), size -> size);
    }

    private static Probe fourSystems(Player player) {
        return new Probe.Timed(
                player.name(),
                "four systems",
                size -> Tasks.iterate(player.maker(), size, 4, false),
                size -> 4.0 * size);
    }

    private static Probe iterateTenth(Player player) {
        return new Probe.Timed(
                player.name(),
                "iterate 10%",
                size -> Tasks.iterate(player.maker(), size, 1, true),
                size -> size / 10.0);
    }

    private static Probe create(Player player) {
        return new Probe.Timed(player.name(), "create", size -> Tasks.create(player.maker(), size), size -> size);
    }

    private static Probe addAndRemove(Player player) {
        return new Probe.Timed(
                player.name(),
                "add and remove",
                size -> Tasks.addAndRemove(player.maker(), size, player.removals(size)),
                player::removals);
    }

    private static Probe randomGet(Player player) {
        return new Probe.Timed(
                player.name(), "random get", size -> Tasks.randomGet(player.maker(), size), size -> size);
    }

    private static Probe destroy(Player player) {
        return destroy(player, "destroy", Game::destroyPicked);
    }

    private static Probe destroy(Player player, String task, Consumer<Game> how) {
        return new Probe.Timed(
                player.name(),
                task,
                size -> Tasks.destroy(player.maker(), size, player.removals(size), how),
                player::removals);
    }

    private static Probe tag(String who, boolean batched) {
        return new Probe.Timed(who, "tag", size -> Tasks.tag(size, batched), size -> size);
    }
}
