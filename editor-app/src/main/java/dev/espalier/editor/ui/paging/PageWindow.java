package dev.espalier.editor.ui.paging;

import dev.espalier.ecs.internal.inspect.protocol.ReadMessages.RowPage;
import dev.espalier.ecs.internal.inspect.protocol.RpcCall;
import dev.espalier.editor.document.session.WorldSession;
import dev.espalier.editor.ui.tasks.LatestSubscription;
import dev.espalier.inspector.internal.client.RpcException;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** Follows the part of a long list that is on screen. The old rows stay until new ones arrive, so nothing flickers. */
public final class PageWindow<T> {
    /** Rows fetched beyond each edge of the screen. */
    private static final int MARGIN = 24;

    /** The window moves when fewer spare rows than this are left. */
    private static final int RESERVE = 8;

    /** Makes the request for some rows of the list. */
    @FunctionalInterface
    public interface Source<T> {
        RpcCall<RowPage<T>> page(int offset, int limit);
    }

    private final WorldSession session;
    private final Runnable changed;
    private final Consumer<RpcException> errors;
    private Source<T> source;
    private final LatestSubscription subscription = new LatestSubscription();
    private boolean waiting;
    private int askedFrom;
    private int askedTo;
    private @Nullable RowPage<T> page;
    private int offset;

    /** The owner answers {@code changed} by calling {@link #show} again. */
    public PageWindow(WorldSession session, Source<T> source, Runnable changed, Consumer<RpcException> errors) {
        this.session = session;
        this.source = source;
        this.changed = changed;
        this.errors = errors;
    }

    /** Follows these rows. Only one request is pending at a time, so dragging a scroll bar does not flood the game. */
    public void show(int from, int to) {
        boolean covered = Math.max(0, from - RESERVE) >= askedFrom && to + RESERVE <= askedTo;
        if (subscription.isActive() && (covered || waiting)) {
            return;
        }
        int start = Math.max(0, from - MARGIN);
        askedFrom = start;
        askedTo = to + MARGIN;
        waiting = true;
        subscription.set(session.watch(
                source.page(start, askedTo - start),
                result -> {
                    waiting = false;
                    page = result;
                    offset = start;
                    changed.run();
                },
                failure -> {
                    waiting = false;
                    errors.accept(failure);
                }));
    }

    /** Stops following, and keeps the rows. */
    public void pause() {
        subscription.close();
    }

    /** Stops following, and forgets the rows. */
    public void clear() {
        pause();
        page = null;
    }

    /** Switches to another list at the next {@link #show}. */
    public void setSource(Source<T> next) {
        pause();
        source = next;
    }

    public Source<T> source() {
        return source;
    }

    public boolean isLoaded() {
        return page != null;
    }

    public int total() {
        return page == null ? 0 : page.total();
    }

    /** The index of the first of {@link #rows}. */
    public int offset() {
        return offset;
    }

    public List<T> rows() {
        return page == null ? List.of() : page.rows();
    }

    /** The row at an index of the whole list, if it is loaded. */
    public @Nullable T get(int index) {
        return index >= offset && index < offset + rows().size() ? rows().get(index - offset) : null;
    }

    /** The index of the first loaded row that passes a test, or -1. */
    public int find(Predicate<T> test) {
        for (int i = 0; i < rows().size(); i++) {
            if (test.test(rows().get(i))) {
                return offset + i;
            }
        }
        return -1;
    }
}
