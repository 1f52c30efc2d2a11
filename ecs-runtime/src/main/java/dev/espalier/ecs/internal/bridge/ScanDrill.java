package dev.espalier.ecs.internal.bridge;

import dev.espalier.ecs.World;
import dev.espalier.ecs.internal.access.WorldAccess;
import dev.espalier.ecs.internal.core.world.LocalWorld;
import dev.espalier.ecs.internal.inspect.protocol.InspectionJob;
import dev.espalier.ecs.internal.inspect.query.QueryJob;
import dev.espalier.reflect.value.Value;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.locks.LockSupport;

/**
 * Scans a scratch world until the JIT has compiled the query's loops, once a client follows a large world. Within a
 * frame's budget, getting there would make the user's first query several times slower than the next.
 */
final class ScanDrill {
    private static final int MIDDLING_WORLD = 2_000;
    private static final int LARGE_WORLD = 100_000;
    private static final int ENTITIES = 8192;
    private static final int ROUNDS = 60;
    private static final long STEP_NANOS = 50_000;

    /** Lets the client's first rows go first. */
    private static final long DELAY_NANOS = TimeUnit.MILLISECONDS.toNanos(1500);

    // Three accessors, so that the compiled code is not specialised to one and thrown away at the first real field.
    private static final List<String> FIELDS = List.of("Dummy.whole", "Dummy.single", "Dummy.wide");

    private static final AtomicInteger ROUNDS_STARTED = new AtomicInteger();

    /** The scratch world's only component. */
    static final class Dummy {
        int whole;
        float single;
        double wide;
    }

    private ScanDrill() {}

    /** Takes a result of {@code world.info}. */
    static void startIfLarge(Value info) {
        int entities = info.asStruct().get("entities").asInt();
        // One round loads the classes, which is all that a world of middling size needs.
        int rounds = entities >= LARGE_WORLD ? ROUNDS : entities >= MIDDLING_WORLD ? 1 : 0;
        if (rounds > ROUNDS_STARTED.getAndAccumulate(rounds, Math::max)) {
            Thread thread = new Thread(() -> runLater(rounds), "espalier-drill");
            thread.setDaemon(true);
            thread.start();
        }
    }

    private static void runLater(int rounds) {
        LockSupport.parkNanos(DELAY_NANOS);
        try {
            run(rounds);
        } catch (Throwable e) {
            // Only time is lost: a real query will meet the same fault, and report it.
        }
    }

    /** Gives the number of matches of the last test. */
    static int run(int rounds) {
        World world = new World();
        for (int i = 0; i < ENTITIES; i++) {
            Dummy dummy = new Dummy();
            dummy.whole = (i * 5 + 1000) % ENTITIES - 20;
            dummy.single = (float) dummy.whole;
            dummy.wide = dummy.whole;
            // Gaps in one half, since full blocks take a path of their own.
            if (i < ENTITIES / 2 && i % 7 == 0) {
                world.create();
            }
            world.create(dummy);
        }
        WorldAccess access = LocalWorld.of(world);
        int matches = 0;
        for (int round = 0; round < rounds; round++) {
            for (String field : FIELDS) {
                query(access, "Dummy", round % 2 == 0 ? field : "-" + field);
                matches = query(access, "Dummy, " + field + (round % 2 == 0 ? " < 0" : " == 0"), "");
            }
        }
        return matches;
    }

    private static int query(WorldAccess world, String expr, String sort) {
        InspectionJob job = QueryJob.of(Value.struct()
                .put("expr", expr)
                .put("sort", sort)
                .put("limit", 8)
                .build());
        while (!job.step(world, System.nanoTime() + STEP_NANOS)) {
            job.processOffThread();
        }
        return job.finish().result().asStruct().get("total").asInt();
    }
}
