package dev.espalier.editor.hierarchy;

import dev.espalier.ecs.internal.query.QueryText;
import dev.espalier.editor.builtin.BuiltIn;
import dev.espalier.editor.paging.PageWindow;
import dev.espalier.editor.paging.Span;
import dev.espalier.editor.session.WorldSession;
import dev.espalier.inspector.internal.client.Request;
import dev.espalier.inspector.internal.client.Requests;
import dev.espalier.inspector.internal.client.Results.Detail;
import dev.espalier.inspector.internal.client.Results.Page;
import dev.espalier.inspector.internal.client.Results.Row;
import dev.espalier.inspector.internal.client.RpcException;
import dev.espalier.reflect.internal.tree.Handles;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** The results of a search: the entity whose handle is the text, if any, then those whose names contain it. */
final class Search implements Outline {
    private final PageWindow<Detail> byHandle;
    private final PageWindow<Row> byName;
    private final boolean isHandle;

    Search(WorldSession session, String text, Runnable changed, Consumer<RpcException> errors) {
        String expr = "name ~ " + QueryText.quote(text)
                + (BuiltIn.DISABLED.isIn(session.schema().getValue()) ? ", ?disabled, ?unloaded" : "");
        isHandle = Handles.parse(text) != Handles.NONE;
        byName = new PageWindow<>(
                session, (offset, limit) -> Requests.query(expr, offset, limit, null), changed, errors);
        byHandle = new PageWindow<>(session, (offset, limit) -> lookUp(text), changed, errors);
    }

    private static Request<Page<Detail>> lookUp(String handle) {
        Request<List<Detail>> living = Requests.getAll(List.of(handle));
        return new Request<>(
                living.method(), living.params(), null, living.reader().andThen(all -> new Page<>(all.size(), all)));
    }

    @Override
    public int size() {
        return byHandle.total() + byName.total();
    }

    @Override
    public boolean isLoaded() {
        return byName.isLoaded();
    }

    @Override
    public @Nullable Line line(int row) {
        Detail exact = byHandle.get(row);
        if (exact != null) {
            return Line.found(exact.entity(), exact.name(), exact.components());
        }
        Row named = byName.get(row - byHandle.total());
        return named == null ? null : Line.found(named.entity(), named.name(), named.components());
    }

    @Override
    public int rowOf(String entity) {
        int named = byName.find(row -> row.entity().equals(entity));
        return named < 0 ? byHandle.find(exact -> exact.entity().equals(entity)) : byHandle.total() + named;
    }

    @Override
    public List<Span> spans(int from, int to) {
        int exact = byHandle.total();
        List<Span> spans = new ArrayList<>();
        if (from < exact) {
            spans.add(Span.of(byHandle.source(), Detail::entity, 0, exact));
        }
        if (to > exact) {
            spans.add(Span.of(byName.source(), Row::entity, Math.max(0, from - exact), to - exact));
        }
        return spans;
    }

    @Override
    public void show(int from, int to) {
        byName.show(from, to);
        if (isHandle) {
            byHandle.show(0, 1);
        }
    }

    @Override
    public void pause() {
        byName.pause();
        byHandle.pause();
    }
}
