package dev.espalier.ecs.internal.inspect.query;

import dev.espalier.ecs.internal.access.WorldAccess;
import dev.espalier.ecs.internal.inspect.protocol.InspectionJob;
import dev.espalier.ecs.internal.inspect.protocol.ReadMessages;
import dev.espalier.ecs.internal.inspect.protocol.ReadMessages.HandleList;
import dev.espalier.ecs.internal.inspect.protocol.ReadMessages.QueryOrder;
import dev.espalier.ecs.internal.inspect.protocol.ReadMessages.QueryRow;
import dev.espalier.ecs.internal.inspect.protocol.ReadMessages.QueryRows;
import dev.espalier.ecs.internal.inspect.protocol.ReadMessages.RowPage;
import dev.espalier.ecs.internal.inspect.protocol.ReadMessages.WorldQuery;
import dev.espalier.reflect.Registry;
import dev.espalier.reflect.schema.Schema;
import java.nio.LongBuffer;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * The job of {@code world.query}. It scans in slot order, so a scan that spans frames sees each slot once. Without a
 * sort, a row is read when it is found. With one, the page's rows are read after sorting, if they still match.
 */
public final class QueryJob<R> implements InspectionJob<R> {
    /** A larger limit counts as this one. */
    public static final int MAX_LIMIT = 1_000_000;

    private final QueryTerm query;
    private final int offset;
    private final int limit;
    private final boolean brief;
    private final boolean handlesOnly;
    private final Function<QueryJob<R>, R> result;
    private final @Nullable QuerySorter sort;
    private final Map<String, Long> paths = new HashMap<>();
    private final List<QueryRow> rows = new ArrayList<>();
    private int slot;
    private int total;
    private boolean scanned;
    private long @Nullable [] page;
    private int read;

    private QueryJob(WorldQuery call, boolean handlesOnly, Function<QueryJob<R>, R> result) {
        this.handlesOnly = handlesOnly;
        this.result = result;
        query = QueryParser.query(call.expr());
        offset = call.offset();
        limit = handlesOnly
                ? Integer.MAX_VALUE
                : Math.min(MAX_LIMIT, Objects.requireNonNullElse(call.limit(), ReadMessages.DEFAULT_LIMIT));
        brief = call.brief();
        sort = QuerySorter.parse(Objects.requireNonNullElse(call.sort(), ""), offset, limit);
    }

    /** Refuses text that does not parse. */
    public static QueryJob<RowPage<QueryRow>> of(WorldQuery call) {
        return new QueryJob<>(call, false, job -> new RowPage<>(job.total, job.rows));
    }

    public static InspectionJob<HandleList> order(QueryOrder call) {
        QueryJob<HandleList> job = new QueryJob<>(
                new WorldQuery(call.expr(), 0, 0, call.sort()),
                true,
                done -> HandleList.of(LongBuffer.wrap(done.page == null ? new long[0] : done.page)));
        return job.sort != null ? job : new MatchingHandlesJob(call.expr(), Integer.MAX_VALUE);
    }

    public static InspectionJob<RowPage<QueryRow>> rowsOf(QueryRows call) {
        QueryJob<RowPage<QueryRow>> job = of(new WorldQuery(call.expr(), 0, 0, null));
        job.page = new HandleList(call.data().length / Long.BYTES, call.data()).toArray();
        return job;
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
    public R finish() {
        return result.apply(this);
    }
}
