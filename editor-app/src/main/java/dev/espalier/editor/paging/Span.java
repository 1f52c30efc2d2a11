package dev.espalier.editor.paging;

import dev.espalier.inspector.internal.client.Request;
import dev.espalier.inspector.internal.client.Results.Page;
import java.util.List;
import java.util.function.Function;

/** A range of rows in one of the world's lists, read as handles. */
public record Span(PageWindow.Source<String> source, int from, int to) {

    public static <T> Span of(PageWindow.Source<T> rows, Function<T, String> entity, int from, int to) {
        return new Span((offset, limit) -> handles(rows.page(offset, limit), entity), from, to);
    }

    private static <T> Request<Page<String>> handles(Request<Page<T>> rows, Function<T, String> entity) {
        return new Request<>(rows.method(), rows.params(), null, reply -> {
            Page<T> page = rows.reader().apply(reply);
            List<String> handles = page.rows().stream().map(entity).toList();
            return new Page<>(page.total(), handles);
        });
    }
}
