package dev.espalier.ecs.internal.query;

import dev.espalier.ecs.internal.access.WorldAccess;
import dev.espalier.ecs.internal.job.Job;
import dev.espalier.reflect.internal.tree.Handles;
import dev.espalier.reflect.value.Value;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;

/** The handles of a query's first matches, in slot order. Its data is those, as longs. */
public final class MatchesJob implements Job {
    public static final String METHOD = "world.matches";
    private static final int CANDIDATES_PER_CLOCK = 64;

    private final Term query;
    private final int limit;
    private final Map<String, Long> paths = new HashMap<>();
    private long[] found = new long[16];
    private int count;
    private int slot;

    public MatchesJob(String expr, int limit) {
        this.query = Parser.query(expr);
        this.limit = limit;
    }

    @Override
    public boolean step(WorldAccess world, long deadline) {
        Plan plan = new Plan(world, query, paths);
        for (int seen = 1; count < limit; seen++) {
            long entity = plan.candidate(slot);
            if (entity == Handles.NONE) {
                break;
            }
            slot = Handles.index(entity) + 1;
            if (plan.matches(entity)) {
                found = count < found.length ? found : Arrays.copyOf(found, 2 * count);
                found[count++] = entity;
            }
            if (seen % CANDIDATES_PER_CLOCK == 0 && System.nanoTime() > deadline) {
                return false;
            }
        }
        return true;
    }

    public long[] handles() {
        return Arrays.copyOf(found, count);
    }

    @Override
    public Output finish() {
        ByteBuffer data = ByteBuffer.allocate(count * Long.BYTES);
        data.asLongBuffer().put(found, 0, count);
        return new Output(Value.struct().put("count", count).build(), data.array());
    }
}
