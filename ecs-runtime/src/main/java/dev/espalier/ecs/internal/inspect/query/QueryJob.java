package dev.espalier.ecs.internal.inspect.query;

import dev.espalier.ecs.internal.access.WorldAccess;
import dev.espalier.ecs.internal.inspect.protocol.InspectionJob;
import dev.espalier.reflect.Registry;
import dev.espalier.reflect.internal.values.ValueTrees;
import dev.espalier.reflect.schema.Schema;
import dev.espalier.reflect.value.Value;
import dev.espalier.reflect.value.ValueException;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * The job of {@code world.query}. It scans in slot order, so a scan that spans frames sees each slot once. Without a
 * sort, a row is read when it is found. With one, the page's rows are read after sorting, if they still match.
 */
public final class QueryJob implements InspectionJob {
    public static final String ORDER = "query.order";
    public static final String ROWS = "query.rows";
    public static final int DEFAULT_LIMIT = 100;
    /** A larger limit counts as this one. */
    public static final int MAX_LIMIT = 1_000_000;

    private final QueryTerm query;
    private final int offset;
    private final int limit;
    private final boolean brief;
    private final boolean handlesOnly;
    private final @Nullable QuerySorter sort;
    private final Map<String, Long> paths = new HashMap<>();
    private final List<Value> rows = new ArrayList<>();
    private int slot;
    private int total;
    private boolean scanned;
    private long @Nullable [] page;
    private int read;

    private QueryJob(Value.Struct params, boolean handlesOnly) {
        this.handlesOnly = handlesOnly;
        query = QueryParser.query(param(params, "expr", Value::asText));
        offset = param(params, "offset", value -> value.isNull() ? 0 : count(value));
        limit = handlesOnly
                ? Integer.MAX_VALUE
                : Math.min(MAX_LIMIT, param(params, "limit", value -> value.isNull() ? DEFAULT_LIMIT : count(value)));
        brief = param(params, "brief", value -> !value.isNull() && value.asBoolean());
        sort = QuerySorter.parse(param(params, "sort", value -> value.isNull() ? "" : value.asText()), offset, limit);
    }

    /** Reads {@code expr, offset?, limit?, sort?, brief?}, and refuses text that does not parse. */
    public static QueryJob of(Value.Struct params) {
        return new QueryJob(params, false);
    }

    /** Takes {@code expr, sort}; its data is the handle of every match in order, as longs. */
    public static InspectionJob order(Value.Struct params) {
        QueryJob job = new QueryJob(params, true);
        return job.sort != null
                ? job
                : new MatchingHandlesJob(params.get("expr").asText(), Integer.MAX_VALUE);
    }

    /** Takes {@code expr}, and handles as longs; gives the rows of those that still match. */
    public static InspectionJob rowsOf(Value.Struct params, byte[] handles) {
        QueryJob job = new QueryJob(params, false);
        long[] page = new long[handles.length / Long.BYTES];
        ByteBuffer.wrap(handles).asLongBuffer().get(page);
        job.page = page;
        return job;
    }

    private static <T> T param(Value.Struct params, String key, Function<Value, T> reader) {
        return ValueTrees.under(key, () -> reader.apply(params.get(key)));
    }

    private static int count(Value value) {
        long count = value.asLong();
        if (count < 0) {
            throw ValueException.expected("0 or more", value);
        }
        return (int) Math.min(count, Integer.MAX_VALUE);
    }

    @Override
    public void prepare(Schema schema, Registry registry) {
        query.subjects().forEach(subject -> QueryField.prepare(schema, registry, subject));
        if (sort != null) {
            QueryField.prepare(schema, registry, sort.subject());
        }
    }

    @Override
    public boolean step(WorldAccess world, long deadline) {
        QueryPlan plan = new QueryPlan(world, query, paths);
        if (page != null) {
            return handlesOnly || readPage(world, plan, page, deadline);
        }
        QuerySorter.Gatherer keys = sort == null ? null : sort.gatherer(plan, world.tree());
        SlotBlock block = new SlotBlock(world.entities());
        if (keys == null) {
            return scan(plan, block, deadline);
        }
        scanned = scanned || gather(plan, block, keys, deadline);
        return scanned && (offset >= total || limit == 0);
    }

    private boolean scan(QueryPlan plan, SlotBlock block, long deadline) {
        boolean unfiltered = plan.isUnfiltered();
        for (boolean first = true; ; first = false) {
            if (unfiltered && (rows.size() == limit || offset >= plan.candidates())) {
                total = rows.isEmpty() ? plan.candidates() : Math.max(total, plan.candidates());
                return true;
            }
            long candidates = plan.advance(block, slot);
            if (candidates == 0 || (!first && isPast(deadline))) {
                return candidates == 0;
            }
            slot = block.end();
            take(plan, block, unfiltered ? candidates : plan.matches(block, candidates), deadline);
        }
    }

    /** Counts a block's matches, and reads those that are on the page for as long as there is time. */
    private void take(QueryPlan plan, SlotBlock block, long matches, long deadline) {
        long rest = matches;
        for (; rest != 0 && rows.size() < limit && total + Long.bitCount(rest) > offset; rest &= rest - 1) {
            if (total++ >= offset) {
                rows.add(plan.row(block.firstOf(rest), brief));
                if (isPast(deadline)) {
                    slot = block.firstSlotOf(rest) + 1;
                    return;
                }
            }
        }
        total += Long.bitCount(rest);
    }

    private boolean gather(QueryPlan plan, SlotBlock block, QuerySorter.Gatherer keys, long deadline) {
        for (boolean first = true; ; first = false) {
            long candidates = plan.advance(block, slot);
            if (candidates == 0 || (!first && (isPast(deadline) || needsPruning()))) {
                return candidates == 0;
            }
            slot = block.end();
            long matches = plan.matches(block, candidates);
            total += Long.bitCount(matches);
            keys.add(block, matches);
        }
    }

    private boolean readPage(WorldAccess world, QueryPlan plan, long[] entities, long deadline) {
        while (read < entities.length) {
            long entity = entities[read++];
            if (world.entities().isAlive(entity) && plan.matches(entity)) {
                rows.add(plan.row(entity, brief));
            }
            if (isPast(deadline)) {
                break;
            }
        }
        return read == entities.length;
    }

    private static boolean isPast(long deadline) {
        return System.nanoTime() > deadline;
    }

    @Override
    public boolean needsOffThreadWork() {
        return (scanned && page == null) || needsPruning();
    }

    private boolean needsPruning() {
        return sort != null && sort.needsPruning();
    }

    @Override
    public void processOffThread() {
        if (sort != null && scanned && page == null) {
            page = sort.page();
        } else if (sort != null && sort.needsPruning()) {
            sort.prune();
        }
    }

    @Override
    public Output finish() {
        if (handlesOnly) {
            long[] handles = page == null ? new long[0] : page;
            return MatchingHandlesJob.outputOf(handles, handles.length);
        }
        return new Output(Value.struct()
                .put("total", total)
                .put("rows", Value.items(rows))
                .build());
    }
}
