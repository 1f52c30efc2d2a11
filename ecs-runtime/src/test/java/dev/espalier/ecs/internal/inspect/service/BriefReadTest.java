package dev.espalier.ecs.internal.inspect.service;

import static org.assertj.core.api.Assertions.assertThat;

import dev.espalier.ecs.Entity;
import dev.espalier.ecs.World;
import dev.espalier.ecs.internal.core.world.front.WorldInternals;
import dev.espalier.ecs.internal.inspect.protocol.InspectionJob;
import dev.espalier.ecs.internal.inspect.protocol.ReadMessages.WorldQuery;
import dev.espalier.ecs.internal.inspect.query.QueryJob;
import dev.espalier.ecs.patch.Edit;
import dev.espalier.reflect.value.FieldPath;
import dev.espalier.reflect.value.Value;
import java.util.AbstractList;
import java.util.List;
import java.util.function.Function;
import org.junit.jupiter.api.Test;

class BriefReadTest {
    static final class Counted extends AbstractList<Integer> {
        int reads;

        @Override
        public Integer get(int index) {
            reads++;
            return index;
        }

        @Override
        public int size() {
            return 30_000;
        }
    }

    static final class Terrain {
        int seed = 7;
        List<Integer> heights = List.of();
        int[][] chunks = {};
        int[] corners = {1, 2};
    }

    private final World world = new World();
    private final Terrain terrain = new Terrain();
    private final Entity ground = world.create(terrain);

    private <R> R run(InspectionJob<R> job) {
        job.step(WorldInternals.inside(world), System.nanoTime() + 60_000_000_000L);
        return job.finish();
    }

    private Value.Struct shown() {
        return run(new GetEntityJob(List.of(ground.toString())))
                .get(0)
                .components()
                .get("Terrain")
                .asStruct();
    }

    @Test
    void aHugeCollectionIsNotWalkedToShowOrEditTheFieldsBesideIt() {
        Counted heights = new Counted();
        terrain.heights = heights;

        Value.Struct shown = shown();
        List<Edit> undo = world.apply(
                        List.of(Edit.set(ground.toString(), "Terrain", FieldPath.parse("seed"), Value.of(8))))
                .undo();

        assertThat(shown.get("heights").toString()).contains("$opaque", "30,000 items");
        assertThat(shown.get("corners")).hasToString("[1, 2]");
        assertThat(terrain.seed).isEqualTo(8);
        world.apply(undo);
        assertThat(terrain.seed).isEqualTo(7);
        assertThat(heights.reads).isZero();
    }

    @Test
    void aListOfHugeArraysIsLeftOutWholeAndSurvivesBeingWrittenBack() {
        int[][] chunks = {new int[15_000], new int[15_000]};
        terrain.chunks = chunks;

        Value.Struct shown = shown();
        world.apply(List.of(Edit.put(ground.toString(), "Terrain", shown.with("seed", Value.of(9)))));

        assertThat(shown.get("chunks").toString()).contains("$opaque", "2 items");
        assertThat(shown.get("corners")).hasToString("[1, 2]");
        assertThat(world.get(ground, Terrain.class).seed).isEqualTo(9);
        assertThat(world.get(ground, Terrain.class).chunks).isSameAs(chunks);
    }

    @Test
    void whoeverAsksForAllOfItGetsIt() {
        terrain.corners = new int[30_000];
        world.apply(List.of(Edit.set(ground.toString(), "Terrain", FieldPath.parse("corners[29999]"), Value.of(5))));
        Function<Boolean, Value> corners = brief -> FieldPath.parse("Terrain.corners")
                .get(run(QueryJob.of(new WorldQuery("Terrain", 0, 1, null, brief)))
                        .rows()
                        .get(0)
                        .components());

        assertThat(corners.apply(false).asList()).hasSize(30_000).endsWith(Value.of(5));
        assertThat(corners.apply(true).toString()).contains("$opaque");
    }
}
