package dev.espalier.ecs.internal.inspect.query;

import dev.espalier.ecs.internal.access.WorldAccess;
import dev.espalier.ecs.internal.inspect.protocol.InspectionJob;
import dev.espalier.ecs.internal.inspect.protocol.ReadMessages.HandleList;
import dev.espalier.reflect.Registry;
import dev.espalier.reflect.internal.io.HeapBudget;
import dev.espalier.reflect.schema.Schema;
import java.nio.LongBuffer;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;

/** Finds a query's first matches, in slot order. */
public final class MatchingHandlesJob implements InspectionJob<HandleList> {

    private final QueryTerm query;
    private final int limit;
    private final Map<String, Long> paths = new HashMap<>();
    private long[] found = new long[16];
    private int count;
    private int slot;

    public MatchingHandlesJob(String expr, int limit) {
        this.query = QueryParser.query(expr);
        this.limit = limit;
    }

    @Override
    public void prepare(Schema schema, Registry registry) {
        query.subjects().forEach(subject -> QueryField.prepare(schema, registry, subject));
    }

    @Override
    public boolean step(WorldAccess world, long deadline) {
        QueryPlan plan = new QueryPlan(world, query, paths);
        SlotBlock block = new SlotBlock(world.entities());
        for (boolean first = true; count < limit; first = false) {
            long candidates = plan.advance(block, slot);
            if (candidates == 0) {
                break;
            }
            if (!first && System.nanoTime() > deadline) {
                return false;
            }
            slot = block.end();
            for (long rest = plan.matches(block, candidates); rest != 0 && count < limit; rest &= rest - 1) {
                if (count == found.length) {
                    // The larger array, and the copy of it that is the result.
                    HeapBudget.charge(3L * Long.BYTES * count);
                    found = Arrays.copyOf(found, 2 * count);
                }
                found[count++] = block.firstOf(rest);
            }
        }
        return true;
    }

    public long[] handles() {
        return Arrays.copyOf(found, count);
    }

    @Override
    public HandleList finish() {
        return HandleList.of(LongBuffer.wrap(found, 0, count));
    }
}
