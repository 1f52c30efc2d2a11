package dev.espalier.ecs.internal.inspect.service;

import static org.assertj.core.api.Assertions.assertThat;

import dev.espalier.ecs.World;
import dev.espalier.ecs.internal.access.WorldAccess;
import dev.espalier.ecs.internal.core.world.front.WorldInternals;
import dev.espalier.ecs.internal.inspect.protocol.InspectionJob;
import dev.espalier.ecs.internal.inspect.protocol.ReadMessages.WorldPools;
import dev.espalier.ecs.internal.inspect.protocol.ReadMessages.WorldQuery;
import dev.espalier.ecs.internal.inspect.protocol.RpcMethod;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;

/** The clock moves only by the work that the reads do, so each figure is a count. */
class ReadSchedulerTest {
    private static final long BUDGET = 1200;
    private static final long ENDLESS = Long.MAX_VALUE;
    private static final boolean REFRESH = true;
    private static final boolean AWAITED = false;

    private final List<String> turns = new ArrayList<>();
    private long now;
    private final ReadScheduler reads = new ReadScheduler(WorldInternals.inside(new World()), () -> now);

    private final class Read implements InspectionJob<String> {
        final String name;
        final ServiceCall call;
        final long size;
        long done;

        Read(String name, boolean refresh, long size) {
            this(name, refresh, size, WorldPools.class);
        }

        Read(String name, boolean refresh, long size, Class<?> method) {
            this.name = name;
            this.size = size;

            call = new ServiceCall(
                    this, RpcMethod.of(method), refresh, new LoopHeartbeat(() -> {}), Long.MAX_VALUE, null);
            reads.add(call);
        }

        @Override
        public boolean step(WorldAccess world, long deadline) {
            turns.add(name);
            long work = Math.min(size - done, Math.max(1, deadline - now));
            now += work;
            done += work;
            return done == size;
        }

        @Override
        public String finish() {
            return name;
        }
    }

    private void frame() {
        turns.clear();
        long start = now;
        reads.serve(start, BUDGET);
        assertThat(now - start).isLessThanOrEqualTo(BUDGET * 7 / 8);
    }

    private int framesUntilDone(Read read) {
        int frames = 0;
        for (; !read.call.isDone() && frames < 1000; frames++) {
            frame();
        }
        return frames;
    }

    @Test
    void whatShowsAnEditIsAnsweredInTheNextFrameAndInOneStep() {
        new Read("viewport", REFRESH, ENDLESS);
        new Read("export", AWAITED, ENDLESS);
        frame();
        for (int i = 0; i < 8; i++) {
            new Read("summary", REFRESH, 150);
        }
        Read table = new Read("table", REFRESH, 300, WorldQuery.class);

        frame();

        assertThat(table.call.isDone()).isTrue();
        assertThat(turns).startsWith("table").containsOnlyOnce("table").doesNotContain("viewport", "export");
    }

    @Test
    void aScanThatSomeoneWaitsForGetsNearlyAllOfTheBudget() {
        Read viewport = new Read("viewport", REFRESH, ENDLESS);
        frame();
        long before = viewport.done;

        int frames = framesUntilDone(new Read("query", AWAITED, 40 * BUDGET * 7 / 8));

        assertThat(frames).isBetween(40, 43);
        assertThat(viewport.done - before)
                .as("its turns out of order, and the end of the last frame")
                .isBetween(8 * BUDGET / 4, 8 * BUDGET / 4 + BUDGET);
    }

    @Test
    void aLongRefreshTakesOnlyFiveEighths() {
        Read viewport = new Read("viewport", REFRESH, ENDLESS);

        frame();
        frame();

        assertThat(viewport.done).isEqualTo(2 * BUDGET * 5 / 8);
    }

    @Test
    void longReadsOfOneKindShareEqually() {
        Read first = new Read("first", AWAITED, ENDLESS);
        Read second = new Read("second", AWAITED, ENDLESS);
        frame();
        first.done = 0;
        second.done = 0;

        for (int i = 0; i < 10; i++) {
            frame();
        }

        assertThat(first.done).isEqualTo(second.done).isEqualTo(10 * BUDGET * 7 / 16);
    }

    @Test
    void aFloodOfNewReadsStarvesNobody() {
        List<Read> others = List.of(
                new Read("summary", REFRESH, 10), new Read("scan", AWAITED, BUDGET), new Read("map", REFRESH, BUDGET));

        for (int i = 0; i < 6 * ReadScheduler.MAX_SKIPPED_FRAMES; i++) {
            for (int j = 0; j < 5; j++) {
                new Read("flood", AWAITED, 300);
            }
            frame();
        }

        assertThat(others).allMatch(read -> read.call.isDone());
    }

    @Test
    void oneReadStepsEvenWhenWritesHaveSpentTheBudget() {
        new Read("first", AWAITED, 1);
        new Read("second", AWAITED, 1);

        boolean more = reads.serve(now - 2 * BUDGET, BUDGET);

        assertThat(turns).containsExactly("first");
        assertThat(more).isTrue();
    }
}
