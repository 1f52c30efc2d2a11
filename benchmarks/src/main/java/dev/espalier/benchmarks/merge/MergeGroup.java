package dev.espalier.benchmarks.merge;

import dev.espalier.benchmarks.harness.BenchmarkGroup;
import dev.espalier.benchmarks.harness.BenchmarkProbe;
import dev.espalier.benchmarks.harness.BenchmarkRow;
import dev.espalier.benchmarks.harness.BenchmarkTarget;
import dev.espalier.benchmarks.harness.JmhSettings;
import dev.espalier.benchmarks.harness.TimedWorkload;
import dev.espalier.ecs.Entity;
import dev.espalier.ecs.World;
import dev.espalier.ecs.archive.ArchiveFormat;
import dev.espalier.ecs.archive.ArchiveSource;
import dev.espalier.ecs.archive.Archives;
import dev.espalier.ecs.archive.SaveOptions;
import dev.espalier.ecs.internal.core.world.front.WorldInternals;
import dev.espalier.editor.scene.merge.SceneComparison;
import dev.espalier.editor.scene.merge.SceneDifference;
import dev.espalier.editor.scene.merge.SceneMerger;
import dev.espalier.editor.scene.merge.SceneTree;
import dev.espalier.editor.scene.merge.SceneTreeReader;
import dev.espalier.editor.scene.merge.SceneTreeWriter;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.nio.charset.StandardCharsets;
import java.time.Duration;
import java.util.List;
import java.util.function.IntFunction;
import java.util.function.LongSupplier;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** The rows of the {@code merge} table. Each branch changes one field of every hundredth entity, and adds as many. */
public final class MergeGroup implements BenchmarkGroup {
    private static final List<Integer> SIZES = List.of(100_000);
    private static final int STRIDE = 100;

    /** A component that only our branch changes. */
    public record Position(float x, float y) {}

    /** A component that only their branch changes. */
    public record Health(int hp) {}

    /** A reference to the entity before. */
    public record Follow(Entity target) {}

    @Override
    public String name() {
        return "merge";
    }

    @Override
    public JmhSettings effort(boolean quick, int size) {
        return new JmhSettings(
                quick ? 1 : 2, Duration.ofSeconds(quick ? 5 : 10), 3, Duration.ofSeconds(2), JmhSettings.steadyHeap(4));
    }

    @Override
    public List<BenchmarkRow> rows() {
        return List.of(row("diff", 2, MergeGroup::diff), row("merge", 3, MergeGroup::merge));
    }

    private static BenchmarkRow row(String name, int files, IntFunction<TimedWorkload> work) {
        return new BenchmarkRow(
                name,
                "ns/entity",
                SIZES,
                new BenchmarkProbe.Timed("Espalier", name, work, size -> size),
                List.of(new BenchmarkProbe.Timed(
                        "loading the " + files + " files", name, size -> load(size, files), size -> size)),
                size -> new BenchmarkTarget.Speedup(1 / 3.0));
    }

    /** Version 0 is the base, 1 is ours and 2 is theirs. */
    private static byte[] scene(int size, int version) {
        World world = new World();
        Entity last = Entity.NONE;
        for (int i = 0; i < size; i++) {
            int edit = i % STRIDE == 0 ? version : 0;
            last = world.create(
                    new Position(i / 4f, edit == 1 ? -1 : i % 997),
                    new Health(edit == 2 ? -1 : i % 89),
                    new Follow(last));
        }
        ByteArrayOutputStream out = new ByteArrayOutputStream();
        Archives.snapshot(world, SaveOptions.defaults()).writeTo(out, ArchiveFormat.SCENE);
        String added = IntStream.range(0, version == 0 ? 0 : size / STRIDE)
                .mapToObj(i -> "{\"id\": \"new-" + version + "-" + i + "\"},")
                .collect(Collectors.joining());
        return out.toString(StandardCharsets.UTF_8)
                .replace("\"entities\": [", "\"entities\": [" + added)
                .getBytes(StandardCharsets.UTF_8);
    }

    private static List<byte[]> scenes(int size, int files) {
        return IntStream.range(0, files)
                .mapToObj(version -> scene(size, version))
                .toList();
    }

    private static TimedWorkload load(int size, int files) {
        List<byte[]> scenes = scenes(size, files);
        return counting(
                "the entities",
                (long) files * size + (files - 1L) * size / STRIDE,
                () -> scenes.stream()
                        .mapToLong(scene -> {
                            World world = new World();
                            Stream.of(Position.class, Health.class, Follow.class)
                                    .forEach(world::pool);
                            Archives.unpack(
                                    world, ArchiveSource.of(new ByteArrayInputStream(scene), "level.scene.json"));
                            return WorldInternals.inside(world).entities().count();
                        })
                        .sum());
    }

    private static TimedWorkload diff(int size) {
        List<byte[]> scenes = scenes(size, 2);
        return counting(
                "the differences",
                2L * size / STRIDE,
                () -> SceneComparison.between(
                                SceneTreeReader.read(scenes.get(0), "a"), SceneTreeReader.read(scenes.get(1), "b"))
                        .size());
    }

    private static TimedWorkload merge(int size) {
        List<byte[]> scenes = scenes(size, 3);
        return new TimedWorkload() {
            private byte[] merged = {};

            @Override
            public void run() {
                List<SceneTree> trees = scenes.stream()
                        .map(scene -> SceneTreeReader.read(scene, "level"))
                        .toList();
                merged = SceneTreeWriter.scene(
                        SceneMerger.of(trees.get(0), trees.get(1), trees.get(2)).tree());
            }

            @Override
            public void check() {
                List<SceneDifference> found = SceneComparison.between(
                        SceneTreeReader.read(scenes.get(0), "a"), SceneTreeReader.read(merged, "b"));
                TimedWorkload.expect("the merged changes", 4L * size / STRIDE, found.size());
            }
        };
    }

    private static TimedWorkload counting(String what, long expected, LongSupplier work) {
        return new TimedWorkload() {
            private long found;

            @Override
            public void run() {
                found = work.getAsLong();
            }

            @Override
            public void check() {
                TimedWorkload.expect(what, expected, found);
            }
        };
    }
}
