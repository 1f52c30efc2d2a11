package dev.espalier.editor.ui.paging;

import dev.espalier.inspector.internal.client.RpcRequest;
import dev.espalier.inspector.internal.client.RpcResults.Page;
import java.util.List;
import java.util.function.Function;

/** A range of rows in one of the world's lists, read as handles. */
public record RowSpan(PageWindow.Source<String> source, int from, int to) {

    public static <T> RowSpan of(PageWindow.Source<T> rows, Function<T, String> entity, int from, int to) {
        return new RowSpan((offset, limit) -> handles(rows.page(offset, limit), entity), from, to);
    }

    private static <T> RpcRequest<Page<String>> handles(RpcRequest<Page<T>> rows, Function<T, String> entity) {
        return new RpcRequest<>(rows.method(), rows.params(), null, reply -> {
            Page<T> page = rows.reader().apply(reply);
            List<String> handles = page.rows().stream().map(entity).toList();
            return new Page<>(page.total(), handles);
        });
    }
}
