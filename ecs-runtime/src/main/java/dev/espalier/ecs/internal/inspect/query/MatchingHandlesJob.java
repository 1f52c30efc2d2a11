package dev.espalier.ecs.internal.inspect.query;

import dev.espalier.ecs.internal.access.WorldAccess;
import dev.espalier.ecs.internal.inspect.protocol.InspectionJob;
import dev.espalier.reflect.Registry;
import dev.espalier.reflect.internal.io.HeapBudget;
import dev.espalier.reflect.schema.Schema;
import dev.espalier.reflect.value.Value;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;

/** Finds a query's first matches, in slot order. Its binary result is their handles, as longs. */
public final class MatchingHandlesJob implements InspectionJob {
    public static final String METHOD = "world.matches";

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
    public Output finish() {
        return outputOf(found, count);
    }

    /** The first of these handles as a result. They are big-endian, unlike all that {@code ByteWriter} writes. */
    static Output outputOf(long[] handles, int count) {
        ByteBuffer data = ByteBuffer.allocate(count * Long.BYTES);
        data.asLongBuffer().put(handles, 0, count);
        return new Output(Value.struct().put("count", count).build(), data.array());
    }
}
