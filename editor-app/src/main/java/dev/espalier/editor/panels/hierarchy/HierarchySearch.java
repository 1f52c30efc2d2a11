package dev.espalier.editor.panels.hierarchy;

import dev.espalier.ecs.internal.inspect.query.QueryText;
import dev.espalier.editor.document.session.BuiltInComponent;
import dev.espalier.editor.document.session.WorldSession;
import dev.espalier.editor.ui.paging.PageWindow;
import dev.espalier.editor.ui.paging.RowSpan;
import dev.espalier.inspector.internal.client.RpcException;
import dev.espalier.inspector.internal.client.RpcRequest;
import dev.espalier.inspector.internal.client.RpcRequests;
import dev.espalier.inspector.internal.client.RpcResults.Detail;
import dev.espalier.inspector.internal.client.RpcResults.Page;
import dev.espalier.inspector.internal.client.RpcResults.Row;
import dev.espalier.reflect.internal.values.HandleBits;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** The results of a search: the entity whose handle is the text, if any, then those whose names contain it. */
final class HierarchySearch implements HierarchyRowSource {
    private final PageWindow<Detail> byHandle;
    private final PageWindow<Row> byName;
    private final boolean isHandle;

    HierarchySearch(WorldSession session, String text, Runnable changed, Consumer<RpcException> errors) {
        String expr = "name ~ " + QueryText.quote(text)
                + (BuiltInComponent.DISABLED.isIn(session.schema().getValue()) ? ", ?disabled, ?unloaded" : "");
        isHandle = HandleBits.parse(text) != HandleBits.NONE;
        byName = new PageWindow<>(
                session, (offset, limit) -> RpcRequests.query(expr, offset, limit, null), changed, errors);
        byHandle = new PageWindow<>(session, (offset, limit) -> lookUp(text), changed, errors);
    }

    private static RpcRequest<Page<Detail>> lookUp(String handle) {
        RpcRequest<List<Detail>> living = RpcRequests.getAll(List.of(handle));
        return new RpcRequest<>(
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
    public @Nullable HierarchyRow line(int row) {
        Detail exact = byHandle.get(row);
        if (exact != null) {
            return HierarchyRow.found(exact.entity(), exact.name(), exact.components());
        }
        Row named = byName.get(row - byHandle.total());
        return named == null ? null : HierarchyRow.found(named.entity(), named.name(), named.components());
    }

    @Override
    public int rowOf(String entity) {
        int named = byName.find(row -> row.entity().equals(entity));
        return named < 0 ? byHandle.find(exact -> exact.entity().equals(entity)) : byHandle.total() + named;
    }

    @Override
    public List<RowSpan> spans(int from, int to) {
        int exact = byHandle.total();
        List<RowSpan> spans = new ArrayList<>();
        if (from < exact) {
            spans.add(RowSpan.of(byHandle.source(), Detail::entity, 0, exact));
        }
        if (to > exact) {
            spans.add(RowSpan.of(byName.source(), Row::entity, Math.max(0, from - exact), to - exact));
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
