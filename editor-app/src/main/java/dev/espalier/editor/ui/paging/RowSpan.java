package dev.espalier.editor.ui.paging;

import dev.espalier.ecs.internal.inspect.protocol.ReadMessages.RowPage;
import dev.espalier.ecs.internal.inspect.protocol.RpcCall;
import java.util.function.Function;

/** A range of rows in one of the world's lists, read as handles. */
public record RowSpan(PageWindow.Source<String> source, int from, int to) {

    public static <T> RowSpan of(PageWindow.Source<T> rows, Function<T, String> entity, int from, int to) {
        return new RowSpan((offset, limit) -> handles(rows.page(offset, limit), entity), from, to);
    }

    private static <T> RpcCall<RowPage<String>> handles(RpcCall<RowPage<T>> rows, Function<T, String> entity) {
        return rows.map(page ->
                new RowPage<>(page.total(), page.rows().stream().map(entity).toList()));
    }
}
