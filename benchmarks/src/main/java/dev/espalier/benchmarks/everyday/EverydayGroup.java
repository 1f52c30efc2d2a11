package dev.espalier.benchmarks.everyday;

import dev.espalier.benchmarks.archive.ArchiveGroup;
import dev.espalier.benchmarks.harness.BenchmarkGroup;
import dev.espalier.benchmarks.harness.BenchmarkProbe;
import dev.espalier.benchmarks.harness.BenchmarkRow;
import dev.espalier.benchmarks.harness.BenchmarkTarget;
import dev.espalier.benchmarks.harness.JmhSettings;
import dev.espalier.benchmarks.harness.TimedWorkload;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.function.IntFunction;

/** The rows of the {@code everyday} table, and their targets. */
public final class EverydayGroup implements BenchmarkGroup {
    private static final List<Integer> LARGE = List.of(100_000);

    private record Library(String name, IntFunction<OrdinaryGame> game) {}

    private static final Library OURS = new Library("ours", OrdinaryEspalier::new);
    private static final List<Library> ARTEMIS = List.of(new Library("Artemis", OrdinaryArtemis::new));
    private static final List<Library> PEERS = List.of(
            ARTEMIS.get(0),
            new Library("Ashley", OrdinaryAshley::new),
            new Library("Dominion", OrdinaryDominion::new),
            new Library("Fleks", OrdinaryFleks::new));

    @Override
    public String name() {
        return "everyday";
    }

    @Override
    public JmhSettings effort(boolean quick, int size) {
        List<String> flags = JmhSettings.steadyHeap(2);
        return quick
                ? new JmhSettings(1, Duration.ofSeconds(2), 3, Duration.ofMillis(500), flags)
                : new JmhSettings(2, Duration.ofSeconds(5), 5, Duration.ofSeconds(2), flags);
    }

    @Override
    public List<BenchmarkRow> rows() {
        Library byClass = new Library("by class", OrdinaryEspalier::byClass);
        Library deferred = new Library("deferred", OrdinaryEspalier::deferred);
        BenchmarkProbe plain = timed("a put and a remove", "plain", FeatureWorkload::putAndRemove);
        List<BenchmarkRow> rows = new ArrayList<>(List.of(
                ofGames("a frame", "frame", GameWorkload::frame, List.of(1000, 10_000, 100_000), OURS, PEERS, 2),
                ofGames("get by class", "get", GameWorkload::randomGet, LARGE, byClass, ARTEMIS, 1),
                ofGames("get through a kept pool", "get", GameWorkload::randomGet, LARGE, OURS, ARTEMIS, 0.8),
                ofGames("destroy one by one", "destroy", GameWorkload::destroy, LARGE, OURS, ARTEMIS, 1),
                ofGames(
                        "deferred destroy and create",
                        "deferred",
                        GameWorkload::destroyAndCreate,
                        List.of(1000, 100_000),
                        deferred,
                        ARTEMIS,
                        1),
                row(
                        "instantiate a prefab of two entities",
                        LARGE,
                        timed("ours", "prefab", size -> FeatureWorkload.twoEntities(size, true)),
                        List.of(timed("by hand", "prefab", size -> FeatureWorkload.twoEntities(size, false))),
                        1 / 3.0),
                row(
                        "add a relation",
                        LARGE,
                        timed("ours", "relate", size -> FeatureWorkload.relation(size, true)),
                        List.of(plain),
                        0.1),
                row(
                        "look a relation up",
                        LARGE,
                        timed("ours", "related", size -> FeatureWorkload.relation(size, false)),
                        List.of(plain),
                        0.1)));
        rows.addAll(ArchiveGroup.sceneRows());
        rows.add(new BenchmarkRow(
                "espalier validate",
                "ms",
                List.of(222),
                new BenchmarkProbe.Staged("ours", StartTrial.VALIDATE, StartTrial.class),
                List.of(new BenchmarkProbe.Staged(StartTrial.EMPTY, StartTrial.EMPTY, StartTrial.class)),
                size -> new BenchmarkTarget.Speedup(1 / 8.0)));
        return rows;
    }

    private static BenchmarkRow ofGames(
            String name,
            String task,
            BiFunction<OrdinaryGame, Integer, TimedWorkload> work,
            List<Integer> sizes,
            Library ours,
            List<Library> peers,
            double speedup) {
        Function<Library, BenchmarkProbe> probe = library ->
                timed(library.name(), task, size -> work.apply(library.game().apply(size), size));
        return row(name, sizes, probe.apply(ours), peers.stream().map(probe).toList(), speedup);
    }

    private static BenchmarkProbe timed(String who, String task, IntFunction<TimedWorkload> workload) {
        return new BenchmarkProbe.Timed(who, task, workload, size -> size);
    }

    private static BenchmarkRow row(
            String name, List<Integer> sizes, BenchmarkProbe ours, List<BenchmarkProbe> peers, double speedup) {
        return new BenchmarkRow(name, "ns/entity", sizes, ours, peers, size -> new BenchmarkTarget.Speedup(speedup));
    }
}
