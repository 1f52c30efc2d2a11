package dev.espalier.editor.panels.hierarchy;

import dev.espalier.ecs.internal.inspect.protocol.ReadMessages.EntityDetail;
import dev.espalier.ecs.internal.inspect.protocol.ReadMessages.QueryRow;
import dev.espalier.ecs.internal.inspect.protocol.ReadMessages.WorldGet;
import dev.espalier.ecs.internal.inspect.protocol.ReadMessages.WorldQuery;
import dev.espalier.editor.document.session.WorldSession;
import dev.espalier.editor.ui.paging.RowScrollModel;
import dev.espalier.editor.ui.paging.RowSelector;
import dev.espalier.editor.ui.paging.RowSpan;
import dev.espalier.inspector.internal.client.RpcException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import javafx.beans.value.ChangeListener;
import org.jspecify.annotations.Nullable;

/** The state of the hierarchy panel: what it lists, where it is scrolled to, and how it follows the selection. */
final class HierarchyModel {
    /** The protocol cuts a path off at this many steps. */
    private static final int MAX_PATH_STEPS = 1000;

    /** An entity to bring into view, and what to do when its row is there. */
    private record RevealRequest(String entity, Runnable then) {}

    private final WorldSession session;
    private final RowScrollModel scroll = new RowScrollModel();
    private final HierarchyTree tree;
    private final RowSelector selector;
    private final ChangeListener<List<String>> onSelection = (property, before, now) -> selectionChanged(now);
    private final Map<String, Integer> onScreen = new HashMap<>();
    private HierarchyRowSource outline;
    private String searchText = "";
    private String problem = "";
    private boolean shown;
    private @Nullable RevealRequest sought;
    private boolean located;

    HierarchyModel(WorldSession session) {
        this.session = session;
        tree = new HierarchyTree(session, this::rowsChanged, this::failed);
        outline = tree;
        selector = new RowSelector(session, this::outline, scroll);
        scroll.onChange(this::follow);
        session.selection().entities().addListener(onSelection);
        selectionChanged(session.selection().get());
    }

    RowScrollModel scroll() {
        return scroll;
    }

    HierarchyRowSource outline() {
        return outline;
    }

    HierarchyTree tree() {
        return tree;
    }

    RowSelector selector() {
        return selector;
    }

    boolean isSearching() {
        return !searchText.isEmpty();
    }

    /** The text to show while there are no rows. */
    String placeholder() {
        if (!problem.isEmpty()) {
            return problem;
        }
        if (!outline.isLoaded()) {
            return isSearching() ? "Searching…" : "Loading…";
        }
        return isSearching()
                ? "No name contains “" + searchText + "”.\nPress Escape to see the tree."
                : "This world has no entities.\nPress + to create one, or paste some.";
    }

    void setShown(boolean show) {
        shown = show;
        if (show) {
            follow();
            locate();
        } else {
            outline.pause();
        }
    }

    void close() {
        setShown(false);
        session.selection().entities().removeListener(onSelection);
    }

    /** Lists the matches of some text; blank text goes back to the tree, at the selected entity. */
    void search(String text) {
        if (text.strip().equals(searchText)) {
            return;
        }
        searchText = text.strip();
        outline.pause();
        outline = isSearching() ? new HierarchySearch(session, searchText, this::rowsChanged, this::failed) : tree;
        problem = "";
        sought = null;
        selector.reset();
        scroll.rowsChanged(outline.size(), -scroll.count());
        String selected = session.selection().primary();
        if (selected != null) {
            reveal(selected, () -> {});
        }
    }

    /** Selects every match of the search, or without one every entity. */
    void selectAll() {
        RowSpan world = RowSpan.of(
                (offset, limit) -> new WorldQuery("", offset, limit, null), QueryRow::entity, 0, Integer.MAX_VALUE);
        selector.select(isSearching() ? outline.spans(0, Integer.MAX_VALUE) : List.of(world));
    }

    /** Handles the Right key: unfolds the cursor's row, or goes to its first child. */
    void stepIn() {
        int row = selector.cursor();
        HierarchyRow line = outline.line(row);
        if (line != null && line.children() > 0) {
            if (line.unfolded()) {
                selector.choose(row + 1, RowSelector.Mode.REPLACE);
            } else {
                tree.setUnfolded(line.entity(), true);
            }
        }
    }

    /** Handles the Left key: folds the cursor's row, or goes to its parent. */
    void stepOut() {
        HierarchyRow line = outline.line(selector.cursor());
        HierarchyBranch under = line == null ? null : line.under();
        if (line == null || under == null) {
            return;
        }
        if (line.unfolded() && line.children() > 0) {
            tree.setUnfolded(line.entity(), false);
        } else if (under.parent != null) {
            selector.choose(tree.rowOf(under.parent, under.index), RowSelector.Mode.REPLACE);
        }
    }

    /** Unfolds and scrolls to an entity, now or when the tree is next on screen. */
    void reveal(String entity, Runnable then) {
        sought = isSearching() ? null : new RevealRequest(entity, then);
        located = false;
        locate();
    }

    @SuppressWarnings("FutureReturnValueIgnored") // The callback handles both outcomes.
    private void locate() {
        RevealRequest asked = sought;
        if (asked == null || !shown) {
            return;
        }
        session.call(new WorldGet(asked.entity())).whenComplete((detail, failure) -> {
            if (asked.equals(sought)) {
                if (failure == null) {
                    unfoldTo(detail);
                } else {
                    // An entity that has died has no row to show, and the inspector says so.
                    sought = null;
                }
            }
        });
    }

    private void unfoldTo(EntityDetail detail) {
        if (detail.path().size() >= MAX_PATH_STEPS) {
            sought = null;
            session.announce(detail.entity() + " lies too deep to be shown in the tree");
            return;
        }
        scroll.reveal(tree.unfoldTo(detail.path()));
        located = true;
        finishReveal();
    }

    private void finishReveal() {
        RevealRequest found = sought;
        int row = found == null || !located ? -1 : tree.rowOf(found.entity());
        if (found != null && row >= 0) {
            sought = null;
            scroll.reveal(row);
            found.then().run();
        }
    }

    private void selectionChanged(List<String> now) {
        selector.selectionChanged();
        sought = null;
        if (now.size() == 1 && !selector.isChoosing()) {
            reveal(now.get(0), () -> {});
        }
    }

    private void rowsChanged() {
        problem = "";
        selector.rowsChanged();
        scroll.rowsChanged(outline.size(), scroll.top() == 0 ? 0 : drift());
        finishReveal();
    }

    /** How far most rows on screen have moved, so that changes above them do not push them away. */
    private int drift() {
        Map<Integer, Integer> votes = new HashMap<>();
        onScreen.forEach((entity, before) -> {
            int now = outline.rowOf(entity);
            if (now >= 0) {
                // The upper rows count for most: unfolding a row must move those below it, not those above.
                votes.merge(now - before, before < scroll.first() + 3 ? onScreen.size() : 1, Integer::sum);
            }
        });
        return votes.entrySet().stream()
                .max(Map.Entry.comparingByValue())
                .map(Map.Entry::getKey)
                .orElse(0);
    }

    private void failed(RpcException failure) {
        problem = failure.getMessage();
        scroll.rowsChanged(outline.size(), 0);
    }

    private void follow() {
        if (shown) {
            outline.show(scroll.first(), scroll.end());
        }
        onScreen.clear();
        for (int row = scroll.first(); row < scroll.end(); row++) {
            String entity = outline.entityAt(row);
            if (entity != null) {
                onScreen.put(entity, row);
            }
        }
    }
}
