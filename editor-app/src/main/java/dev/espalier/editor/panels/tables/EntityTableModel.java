package dev.espalier.editor.panels.tables;

import dev.espalier.ecs.error.EcsException;
import dev.espalier.ecs.internal.inspect.protocol.ReadMessages.QueryRow;
import dev.espalier.ecs.internal.inspect.protocol.ReadMessages.WorldQuery;
import dev.espalier.ecs.internal.inspect.query.QueryText;
import dev.espalier.editor.document.session.WorldSession;
import dev.espalier.editor.ui.paging.PageWindow;
import dev.espalier.editor.ui.paging.PagedEntityList;
import dev.espalier.editor.ui.paging.RowScrollModel;
import dev.espalier.editor.ui.paging.RowSelector;
import dev.espalier.editor.ui.paging.RowSpan;
import dev.espalier.inspector.internal.client.RpcException;
import dev.espalier.reflect.schema.Schema;
import dev.espalier.reflect.schema.TypeDef;
import dev.espalier.reflect.value.FieldPath;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import javafx.beans.value.ChangeListener;
import org.jspecify.annotations.Nullable;

/** The state of a table: its query, order, columns and visible rows. Its scroll model reports every change. */
final class EntityTableModel implements PagedEntityList {
    /**
     * Why there are no fresh rows.
     *
     * @param column the place in the typed text, from 1; 0 if the fault is not there
     */
    record Problem(String message, String typed, int column) {}

    private final WorldSession session;
    private final @Nullable String pool;
    private final RowScrollModel scroll = new RowScrollModel();
    private final RowSelector selector;
    private final PageWindow<QueryRow> window;
    private final ChangeListener<Schema> onSchema = (property, before, now) -> schemaChanged();
    private final ChangeListener<List<String>> onSelection = (property, before, now) -> selectionChanged();
    private TableColumnPlanner plan;
    private List<EntityTableColumn> columns = List.of(EntityTableColumn.HANDLE, EntityTableColumn.NAME);
    private TableFilter filter;
    private @Nullable String sort;
    private @Nullable Problem problem;
    private boolean shown;
    private boolean fresh;
    private @Nullable QueryRow held;
    private int heldAt;

    /** A null pool makes a table of whatever query is typed. */
    EntityTableModel(WorldSession session, @Nullable String pool) {
        this.session = session;
        this.pool = pool;
        plan = new TableColumnPlanner(pool);
        filter = read("");
        selector = new RowSelector(session, () -> this, scroll);
        window = new PageWindow<>(session, source(), this::arrived, this::failed);
        scroll.onChange(this::follow);
        session.schema().addListener(onSchema);
        session.selection().entities().addListener(onSelection);
        selector.reset();
    }

    RowScrollModel scroll() {
        return scroll;
    }

    RowSelector selector() {
        return selector;
    }

    List<EntityTableColumn> columns() {
        return columns;
    }

    TableFilter filter() {
        return filter;
    }

    /** The key of the sorting column, after a {@code -} for descending. */
    @Nullable
    String sort() {
        return sort;
    }

    @Nullable
    Problem problem() {
        return problem;
    }

    /** Whether the rows answer the present query; those of the last one stay on screen until they do. */
    boolean isFresh() {
        return fresh;
    }

    /** Whether this is a query table with nothing typed. */
    boolean isIdle() {
        return filter.expr().isBlank();
    }

    void setShown(boolean show) {
        shown = show;
        follow();
    }

    void close() {
        setShown(false);
        session.schema().removeListener(onSchema);
        session.selection().entities().removeListener(onSelection);
    }

    void setFilter(String typed) {
        TableFilter before = filter;
        filter = read(typed);
        if (!filter.expr().equals(before.expr())) {
            if (pool == null) {
                plan = new TableColumnPlanner(null);
            }
            if (sort != null && !names(sort)) {
                sort = null;
            }
            restart();
        }
    }

    /** Whether the query still has the column that a sort is on. Text that does not parse yet is assumed to have it. */
    private boolean names(String order) {
        String key = order.startsWith("-") ? order.substring(1) : order;
        List<TypeDef> types = types();
        return types == null
                || columns.stream()
                        .filter(column -> column.key().equals(key))
                        .anyMatch(column -> column.component().isEmpty()
                                || types.contains(session.schema().getValue().find(column.component())));
    }

    /** Sorts by a column: ascending, then descending, then not at all. */
    void cycleSort(EntityTableColumn column) {
        String key = column.key();
        sort = key.equals(sort) ? "-" + key : ("-" + key).equals(sort) ? null : key;
        restart();
    }

    private TableFilter read(String typed) {
        if (pool == null) {
            return TableFilter.ofQuery(typed);
        }
        Set<String> fields = new HashSet<>();
        Schema schema = session.schema().getValue();
        TypeDef type = schema.find(pool);
        if (type != null && type.form() == TypeDef.Form.UNTYPED) {
            plan.pathsOf(schema.nameOf(type)).stream()
                    .flatMap(path -> path.steps().stream())
                    .forEach(step -> fields.add(((FieldPath.Key) step).name()));
        } else if (type != null) {
            type.fields().forEach(field -> fields.add(field.name()));
        }
        return TableFilter.ofPool(pool, fields, schema, typed);
    }

    private PageWindow.Source<QueryRow> source() {
        String expr = filter.expr();
        String order = sort;
        return (offset, limit) -> new WorldQuery(expr, offset, limit, order, true);
    }

    private void restart() {
        fresh = false;
        problem = null;
        window.setSource(source());
        selector.reset();
        if (isIdle()) {
            window.clear();
        }
        scroll.rowsChanged(size(), -scroll.count());
    }

    private void follow() {
        if (shown && !isIdle()) {
            window.show(scroll.first(), scroll.end());
        } else {
            window.pause();
        }
    }

    private void arrived() {
        if (plan.learn(window.rows()) || !fresh) {
            planColumns();
        }
        fresh = true;
        problem = null;
        QueryRow latest = held == null ? null : window.get(find(held.entity()));
        held = latest == null ? held : latest;
        selector.rowsChanged();
        scroll.rowsChanged(size(), 0);
    }

    private void failed(RpcException failure) {
        if (failure.reason().equals("NOT_TICKING") && fresh) {
            // The rows are still the latest, and the tab says that the game has stalled.
            return;
        }
        boolean placed =
                !failure.data().get("column").isNull() && !filter.typed().isBlank();
        fresh = false;
        problem = new Problem(
                failure.getMessage().replaceFirst("^bad query at column \\d+: ", ""),
                filter.typed(),
                placed ? filter.typedColumn(failure.data().get("column").asInt()) : 0);
        scroll.rowsChanged(size(), 0);
    }

    private void schemaChanged() {
        setFilter(filter.typed());
        planColumns();
        scroll.rowsChanged(size(), 0);
    }

    private void planColumns() {
        List<TypeDef> types = types();
        if (types != null) {
            columns = plan.columns(session.schema().getValue(), types);
        }
    }

    /** Null if the text is invalid, which the world will report, or names a type that has not arrived yet. */
    private @Nullable List<TypeDef> types() {
        Schema schema = session.schema().getValue();
        try {
            return QueryText.typesIn(filter.expr(), schema).stream()
                    .filter(type -> !filter.excludes(schema.nameOf(type)))
                    .toList();
        } catch (EcsException unreadable) {
            return null;
        }
    }

    private void selectionChanged() {
        selector.selectionChanged();
        List<String> selected = session.selection().get();
        int row = selected.size() == 1 && !selector.isChoosing() ? rowOf(selected.get(0)) : -1;
        if (row >= 0) {
            scroll.reveal(row);
        } else {
            scroll.moveTo(scroll.top());
        }
    }

    /** Keeps a row in its place while it is edited, wherever the order takes its entity. */
    void hold(int index) {
        held = row(index);
        heldAt = index;
    }

    void release() {
        held = null;
        scroll.rowsChanged(size(), 0);
    }

    /** Null for a row that is not loaded. */
    @Nullable
    QueryRow row(int index) {
        QueryRow row = window.get(index);
        if (held == null) {
            return row;
        }
        if (index == heldAt) {
            return held;
        }
        return row != null && row.entity().equals(held.entity()) ? window.get(heldAt) : row;
    }

    @Override
    public int size() {
        return Math.max(window.total(), held == null ? 0 : heldAt + 1);
    }

    @Override
    public @Nullable String entityAt(int index) {
        QueryRow row = row(index);
        return row == null ? null : row.entity();
    }

    @Override
    public int rowOf(String entity) {
        if (held == null) {
            return find(entity);
        }
        if (held.entity().equals(entity)) {
            return heldAt;
        }
        return find(entity) == heldAt ? find(held.entity()) : find(entity);
    }

    private int find(String entity) {
        return window.find(row -> row.entity().equals(entity));
    }

    @Override
    public List<RowSpan> spans(int from, int to) {
        return List.of(RowSpan.of(window.source(), QueryRow::entity, from, to));
    }
}
