package dev.espalier.editor.panels.hierarchy;

import dev.espalier.ecs.internal.inspect.protocol.ReadMessages.EntityDetail;
import dev.espalier.ecs.internal.inspect.protocol.ReadMessages.QueryRow;
import dev.espalier.ecs.internal.inspect.protocol.ReadMessages.RowPage;
import dev.espalier.ecs.internal.inspect.protocol.ReadMessages.WorldGetAll;
import dev.espalier.ecs.internal.inspect.protocol.ReadMessages.WorldQuery;
import dev.espalier.ecs.internal.inspect.protocol.RpcCall;
import dev.espalier.ecs.internal.inspect.query.QueryText;
import dev.espalier.editor.document.session.BuiltInComponent;
import dev.espalier.editor.document.session.WorldSession;
import dev.espalier.editor.ui.paging.PageWindow;
import dev.espalier.editor.ui.paging.RowSpan;
import dev.espalier.inspector.internal.client.RpcException;
import dev.espalier.reflect.internal.values.HandleBits;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** The results of a search: the entity whose handle is the text, if any, then those whose names contain it. */
final class HierarchySearch implements HierarchyRowSource {
    private final PageWindow<EntityDetail> byHandle;
    private final PageWindow<QueryRow> byName;
    private final boolean isHandle;

    HierarchySearch(WorldSession session, String text, Runnable changed, Consumer<RpcException> errors) {
        String expr = "name ~ " + QueryText.quote(text)
                + (BuiltInComponent.DISABLED.isIn(session.schema().getValue()) ? ", ?disabled, ?unloaded" : "");
        isHandle = HandleBits.parse(text) != HandleBits.NONE;
        byName = new PageWindow<>(
                session, (offset, limit) -> new WorldQuery(expr, offset, limit, null), changed, errors);
        byHandle = new PageWindow<>(session, (offset, limit) -> lookUp(text), changed, errors);
    }

    private static RpcCall<RowPage<EntityDetail>> lookUp(String handle) {
        return new WorldGetAll(List.of(handle)).map(all -> new RowPage<>(all.size(), all));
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
        EntityDetail exact = byHandle.get(row);
        if (exact != null) {
            return HierarchyRow.found(exact.entity(), exact.name(), exact.components());
        }
        QueryRow named = byName.get(row - byHandle.total());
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
            spans.add(RowSpan.of(byHandle.source(), EntityDetail::entity, 0, exact));
        }
        if (to > exact) {
            spans.add(RowSpan.of(byName.source(), QueryRow::entity, Math.max(0, from - exact), to - exact));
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
