package dev.espalier.editor.panels.tables.export;

import dev.espalier.ecs.internal.inspect.protocol.ReadMessages.HandleList;
import dev.espalier.ecs.internal.inspect.protocol.ReadMessages.QueryOrder;
import dev.espalier.ecs.internal.inspect.protocol.ReadMessages.QueryRow;
import dev.espalier.ecs.internal.inspect.protocol.ReadMessages.QueryRows;
import dev.espalier.ecs.internal.inspect.protocol.ReadMessages.RowPage;
import dev.espalier.ecs.internal.inspect.protocol.ReadMessages.WorldQuery;
import dev.espalier.ecs.internal.inspect.protocol.RpcCall;
import dev.espalier.ecs.internal.inspect.protocol.RpcErrorCode;
import dev.espalier.inspector.internal.client.RpcException;
import dev.espalier.inspector.internal.client.WorldClient;
import java.nio.LongBuffer;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Reads every row of a query in large pages. No entity is repeated or missed, even if the world changes. */
public final class QueryPageReader {
    static final int PAGE_SIZE = 50_000;
    private static final int SMALL_PAGE = 1000;
    private static final int MAX_WAITS = 100;
    private static final int WAIT_MILLIS = 100;

    private final WorldClient client;
    private final String expr;
    private final @Nullable String sort;
    private int pageSize;
    private @Nullable LongBuffer order;
    private @Nullable String last;
    private int offset;
    private int total;
    private boolean more = true;

    public QueryPageReader(WorldClient client, String expr, @Nullable String sort) {
        this(client, expr, sort, PAGE_SIZE);
    }

    QueryPageReader(WorldClient client, String expr, @Nullable String sort, int pageSize) {
        this.client = client;
        this.expr = expr;
        this.sort = sort;
        this.pageSize = pageSize;
    }

    public boolean hasNext() {
        return more;
    }

    /** The number of matches, as of the last page. */
    public int total() {
        return total;
    }

    /** Waits for the next page, which may be empty; throws the {@code RpcException} of a refusal. */
    public List<QueryRow> next() throws InterruptedException {
        return sort == null ? nextBySlot() : nextInOrder(sort);
    }

    // Continuing from the last entity, not from an offset, skips nothing when earlier entities are destroyed.
    private List<QueryRow> nextBySlot() throws InterruptedException {
        String rest = last == null ? expr : (expr.isBlank() ? "" : expr + ", ") + "entity > " + last;
        RowPage<QueryRow> page = fitting(() -> new WorldQuery(rest, 0, pageSize, null));
        List<QueryRow> rows = page.rows();
        total = offset + page.total();
        offset += rows.size();
        more = !rows.isEmpty() && page.total() > rows.size();
        last = rows.isEmpty() ? last : rows.get(rows.size() - 1).entity();
        return rows;
    }

    // The order is taken once, since an entity whose key changed between two sorts could fall between their pages.
    private List<QueryRow> nextInOrder(String key) throws InterruptedException {
        LongBuffer all =
                order != null ? order : await(new QueryOrder(expr, key)).handles();
        order = all;
        total = all.limit();
        List<QueryRow> rows = fitting(() -> new QueryRows(
                        expr,
                        HandleList.of(all.slice(offset, Math.min(pageSize, total - offset)))
                                .data()))
                .rows();
        offset += pageSize;
        more = offset < total;
        return rows;
    }

    /** A game with little free memory refuses a large page, so the pages shrink until they fit. */
    private <T> T fitting(Supplier<RpcCall<T>> page) throws InterruptedException {
        for (int waits = 0; ; ) {
            try {
                return await(page.get());
            } catch (RpcException e) {
                if (e.is(RpcErrorCode.BUSY) && pageSize <= SMALL_PAGE && waits++ < MAX_WAITS) {
                    Thread.sleep(WAIT_MILLIS);
                } else if (pageSize > 1 && (e.is(RpcErrorCode.TOO_LARGE) || e.is(RpcErrorCode.BUSY))) {
                    pageSize = Math.max(1, pageSize / 4);
                } else {
                    throw e;
                }
            }
        }
    }

    <T> T await(RpcCall<T> request) throws InterruptedException {
        if (Thread.interrupted()) {
            throw new InterruptedException();
        }
        CompletableFuture<T> reply = client.call(request);
        try {
            return reply.get();
        } catch (InterruptedException e) {
            reply.cancel(true);
            throw e;
        } catch (ExecutionException e) {
            throw e.getCause() instanceof RuntimeException cause ? cause : new IllegalStateException(e.getCause());
        }
    }
}
