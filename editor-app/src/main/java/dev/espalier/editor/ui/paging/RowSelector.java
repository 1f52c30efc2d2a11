package dev.espalier.editor.ui.paging;

import dev.espalier.ecs.internal.inspect.protocol.RpcErrorCode;
import dev.espalier.editor.document.session.EntitySelection;
import dev.espalier.editor.document.session.PlatformKeys;
import dev.espalier.editor.document.session.WorldSession;
import dev.espalier.editor.ui.tasks.LatestTaskRunner;
import dev.espalier.editor.ui.tasks.UiFutures;
import dev.espalier.editor.ui.widgets.DisplayText;
import dev.espalier.inspector.internal.client.RpcException;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Deque;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;
import java.util.function.Supplier;
import javafx.scene.input.KeyEvent;
import org.jspecify.annotations.Nullable;

/** Turns clicks and keys on rows into the tab's {@link EntitySelection}, fetching the rows of a range that are not loaded. */
public final class RowSelector {
    private static final int CHUNK = 10_000;

    /** The page size shrinks until a game with little free memory can answer. */
    private int pageSize = CHUNK;

    /** What choosing a row does to the selection. */
    public enum Mode {
        REPLACE,
        TOGGLE,
        EXTEND,
        ADD_RANGE;

        public static Mode of(boolean shortcut, boolean shift) {
            return shift ? (shortcut ? ADD_RANGE : EXTEND) : (shortcut ? TOGGLE : REPLACE);
        }
    }

    /** A row that stays with its entity for as long as that is loaded. */
    private record Mark(int row, @Nullable String entity) {}

    private final WorldSession session;
    private final Supplier<PagedEntityList> rows;
    private final RowScrollModel scroll;
    private Mark cursor = new Mark(-1, null);
    private Mark anchor = cursor;
    private final LatestTaskRunner reads = new LatestTaskRunner();
    private boolean choosing;

    public RowSelector(WorldSession session, Supplier<PagedEntityList> rows, RowScrollModel scroll) {
        this.session = session;
        this.rows = rows;
        this.scroll = scroll;
    }

    /** Whether the change of selection being announced comes from this list. */
    public boolean isChoosing() {
        return choosing;
    }

    /** The owner calls this when the selection changes: a choice made elsewhere overrides a range being fetched. */
    public void selectionChanged() {
        if (!choosing) {
            reads.cancel();
            cursor = new Mark(cursor.row(), session.selection().primary());
            anchor = cursor;
        }
    }

    /** The owner calls this when the rows change, so that the marks keep up with their entities. */
    public void rowsChanged() {
        cursor = new Mark(locate(cursor), cursor.entity());
        anchor = new Mark(locate(anchor), anchor.entity());
    }

    /** The owner calls this when it switches to another list. */
    public void reset() {
        reads.cancel();
        cursor = new Mark(-1, session.selection().primary());
        anchor = cursor;
    }

    /** The row that the keyboard is on, or -1. */
    public int cursor() {
        return locate(cursor);
    }

    private int locate(Mark mark) {
        int found = mark.entity() == null ? -1 : rows.get().rowOf(mark.entity());
        return found >= 0 ? found : Math.min(mark.row(), rows.get().size() - 1);
    }

    public void choose(int row, Mode mode) {
        if (row < 0 || row >= rows.get().size()) {
            return;
        }
        int start = locate(anchor);
        cursor = new Mark(row, rows.get().entityAt(row));
        if (start < 0 || mode == Mode.REPLACE || mode == Mode.TOGGLE) {
            anchor = cursor;
            start = row;
        }
        boolean upwards = row < start;
        fetch(Math.min(start, row), Math.max(start, row) + 1, found -> {
            if (upwards) {
                Collections.reverse(found);
            }
            List<String> chosen = new ArrayList<>();
            if (mode == Mode.TOGGLE || mode == Mode.ADD_RANGE) {
                chosen.addAll(session.selection().get());
            }
            if (mode != Mode.TOGGLE || !chosen.removeAll(found)) {
                chosen.addAll(found);
            }
            set(chosen);
        });
        scroll.reveal(row);
    }

    /** Selects all of some rows, which need not be this list's. */
    public void select(List<RowSpan> spans) {
        reads.run(() -> read(new ArrayDeque<>(spans), new ArrayList<>(), this::set));
    }

    /** Handles the keys that every list has, and says whether this was one. */
    public boolean press(KeyEvent key) {
        if (PlatformKeys.isModifiedSpace(key)) {
            choose(cursor(), Mode.of(true, key.isShiftDown()));
            return true;
        }
        if (key.isAltDown()) {
            return false;
        }
        int page = Math.max(1, (int) scroll.height() - 1);
        switch (key.getCode()) {
            case UP -> step(cursor() - 1, key);
            case DOWN -> step(cursor() + 1, key);
            case PAGE_UP -> step(cursor() - page, key);
            case PAGE_DOWN -> step(cursor() + page, key);
            case HOME -> step(0, key);
            case END -> step(Integer.MAX_VALUE, key);
            case SPACE -> choose(cursor(), Mode.of(key.isShortcutDown(), key.isShiftDown()));
            default -> {
                return false;
            }
        }
        return true;
    }

    private void step(int to, KeyEvent key) {
        int row = Math.max(0, Math.min(to, rows.get().size() - 1));
        if (key.isShortcutDown() && !key.isShiftDown() && key.getCode().isArrowKey()) {
            cursor = new Mark(row, rows.get().entityAt(row));
            scroll.reveal(row);
        } else {
            choose(row, Mode.of(false, key.isShiftDown()));
        }
    }

    private void fetch(int from, int to, Consumer<List<String>> done) {
        reads.cancel();
        List<String> found = new ArrayList<>();
        for (int row = from; row < to; row++) {
            String entity = rows.get().entityAt(row);
            if (entity == null) {
                Deque<RowSpan> spans = new ArrayDeque<>(rows.get().spans(from, to));
                reads.run(() -> read(spans, new ArrayList<>(), done));
                return;
            }
            found.add(entity);
        }
        done.accept(found);
    }

    private CompletableFuture<Boolean> read(Deque<RowSpan> left, List<String> found, Consumer<List<String>> done) {
        RowSpan span = left.poll();
        if (span == null) {
            if (found.size() > CHUNK) {
                session.announce("Selected " + DisplayText.entities(found.size()));
            }
            done.accept(found);
            return CompletableFuture.completedFuture(true);
        }
        int limit = Math.min(pageSize, span.to() - span.from());
        return session.call(span.source().page(span.from(), limit))
                .handle((page, failure) -> {
                    if (reads.isOutdated()) {
                        return false;
                    }
                    if (failure != null
                            && pageSize > 1
                            && UiFutures.cause(failure) instanceof RpcException refusal
                            && refusal.is(RpcErrorCode.TOO_LARGE)) {
                        pageSize = Math.max(1, pageSize / 4);
                        left.push(span);
                        return true;
                    }
                    if (failure != null) {
                        session.report("Could not select the rows", failure);
                        return false;
                    }
                    found.addAll(page.rows());
                    int next = span.from() + page.rows().size();
                    if (!page.rows().isEmpty() && next < Math.min(span.to(), page.total())) {
                        left.push(new RowSpan(span.source(), next, span.to()));
                        session.announce("Selecting… " + DisplayText.entities(found.size()) + " so far");
                    }
                    return true;
                })
                .thenCompose(goOn -> goOn ? read(left, found, done) : CompletableFuture.completedFuture(false));
    }

    private void set(List<String> chosen) {
        choosing = true;
        try {
            session.selection().set(chosen);
        } finally {
            choosing = false;
        }
    }
}
