package dev.espalier.editor.panels.hierarchy;

import dev.espalier.ecs.internal.inspect.protocol.ReadMessages.ChildRow;
import dev.espalier.ecs.internal.inspect.protocol.ReadMessages.PathStep;
import dev.espalier.editor.document.session.WorldSession;
import dev.espalier.editor.ui.paging.RowSpan;
import dev.espalier.inspector.internal.client.RpcException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * The tree as a flat list of rows. It holds one {@link HierarchyBranch} for each unfolded entity and finds rows by arithmetic,
 * so its cost follows what is unfolded and on screen. What it knows of branches off screen may be out of date, and is
 * put right as they come into view.
 */
final class HierarchyTree implements HierarchyRowSource {
    /** How many levels above the rows on screen are followed, so that a very deep tree costs no more than this. */
    private static final int WATCHED_ANCESTORS = 8;

    private final WorldSession session;
    private final Runnable changed;
    private final HierarchyBranch roots;
    private final Map<String, HierarchyBranch> unfolded = new HashMap<>();
    private Set<HierarchyBranch> watched = Set.of();
    private boolean firstRowsSeen;

    HierarchyTree(WorldSession session, Runnable changed, Consumer<RpcException> errors) {
        this.session = session;
        this.changed = changed;
        roots = new HierarchyBranch(session, null, this::arrived, errors);
    }

    @Override
    public int size() {
        return roots.height;
    }

    @Override
    public boolean isLoaded() {
        return roots.window.isLoaded();
    }

    @Override
    public @Nullable HierarchyRow line(int row) {
        HierarchyBranch branch = roots;
        int rest = row;
        while (rest >= 0 && rest < branch.height) {
            int index = branch.childAt(rest);
            rest -= branch.rowOf(index) + 1;
            HierarchyBranch below = branch.open.get(index);
            if (rest < 0 || below == null) {
                ChildRow child = branch.window.get(index);
                return child == null
                        ? null
                        : new HierarchyRow(
                                child.entity(),
                                child.name(),
                                child.children(),
                                below != null,
                                branch,
                                index,
                                child.state(),
                                child.prefab());
            }
            branch = below;
        }
        return null;
    }

    @Override
    public int rowOf(String entity) {
        for (HierarchyBranch branch : watched) {
            int index = branch.window.find(child -> child.entity().equals(entity));
            int row = index < 0 ? -1 : rowOf(branch, index);
            if (row >= 0) {
                return row;
            }
        }
        return -1;
    }

    /** The row of a branch's child, or -1 if the branch is folded away. */
    int rowOf(HierarchyBranch branch, int index) {
        int row = branch.rowOf(index);
        HierarchyBranch at = branch;
        for (HierarchyBranch above = at.parent; above != null; above = at.parent) {
            row += above.rowOf(at.index) + 1;
            at = above;
        }
        return at.equals(roots) ? row : -1;
    }

    void setUnfolded(String entity, boolean unfold) {
        if (unfold) {
            branch(entity);
        } else {
            HierarchyBranch folded = unfolded.remove(entity);
            if (folded != null) {
                folded.detach();
            }
        }
        relink();
    }

    void foldAll() {
        unfolded.values().forEach(HierarchyBranch::detach);
        unfolded.clear();
        relink();
    }

    /** Unfolds an entity's ancestors, and returns the row that it will have. */
    int unfoldTo(List<PathStep> path) {
        HierarchyBranch at = roots;
        for (PathStep step : path.subList(0, path.size() - 1)) {
            HierarchyBranch next = branch(step.entity());
            at.count = Math.max(at.count, step.index() + 1);
            next.attach(at, step.index());
            at = next;
        }
        int index = path.get(path.size() - 1).index();
        at.count = Math.max(at.count, index + 1);
        measure(roots);
        int row = rowOf(at, index);
        changed.run();
        return row;
    }

    private HierarchyBranch branch(String entity) {
        // A branch that fails is dead, and its parent's next rows drop it; the roots report a world that is gone.
        return unfolded.computeIfAbsent(entity, key -> new HierarchyBranch(session, key, this::arrived, dead -> {}));
    }

    private void arrived(HierarchyBranch branch) {
        int growth = branch.window.total() - branch.count;
        branch.count = branch.window.total();
        for (HierarchyBranch child : List.copyOf(branch.open.values())) {
            if (branch.window.get(child.index) != null || child.index >= branch.count) {
                // Many siblings that came or went at once may have pushed it out of the window.
                int guess = child.index + growth;
                child.detach();
                if (guess >= 0 && guess < branch.count && branch.window.get(guess) == null) {
                    child.attach(branch, guess);
                }
            }
        }
        if (!firstRowsSeen && !roots.window.rows().isEmpty()) {
            firstRowsSeen = true;
            if (roots.count == 1) {
                branch(roots.window.rows().get(0).entity());
            }
        }
        relink();
    }

    private void relink() {
        link(roots, new HashSet<>());
        measure(roots);
        changed.run();
    }

    /** Attaches each unfolded entity where the loaded rows show it. Two windows may disagree for a moment. */
    private void link(HierarchyBranch branch, Set<HierarchyBranch> placed) {
        placed.add(branch);
        int index = branch.window.offset();
        for (ChildRow row : branch.window.rows()) {
            HierarchyBranch child = unfolded.get(row.entity());
            if (child != null && placed.add(child)) {
                child.attach(branch, index);
                child.count = child.window.isLoaded() ? child.count : row.children();
            }
            index++;
        }
        placed.addAll(branch.open.values());
        List.copyOf(branch.open.values()).forEach(child -> link(child, placed));
    }

    private static void measure(HierarchyBranch branch) {
        List.copyOf(branch.open.tailMap(branch.count).values()).forEach(HierarchyBranch::detach);
        branch.height = branch.count;
        for (HierarchyBranch child : branch.open.values()) {
            measure(child);
            branch.height += child.height;
        }
    }

    @Override
    public void show(int from, int to) {
        Set<HierarchyBranch> needed = new HashSet<>();
        watch(roots, from, Math.max(from + 1, to), needed);
        for (HierarchyBranch branch : watched) {
            if (!needed.contains(branch)) {
                branch.window.clear();
            }
        }
        watched = needed;
    }

    /** Returns the number of levels from this branch down to the nearest row on screen. */
    private int watch(HierarchyBranch branch, int from, int to, Set<HierarchyBranch> needed) {
        int first = branch.childAt(Math.max(0, from));
        int last = branch.childAt(Math.max(0, Math.min(to, branch.height) - 1));
        int distance = last > first || branch.rowOf(first) >= from ? 0 : Integer.MAX_VALUE - 1;
        for (HierarchyBranch child :
                branch.open.subMap(first, Math.max(first, last) + 1).values()) {
            int start = branch.rowOf(child.index) + 1;
            if (child.height > 0 && start < to && start + child.height > from) {
                distance = Math.min(distance, 1 + watch(child, from - start, to - start, needed));
            }
        }
        if (distance <= WATCHED_ANCESTORS || branch.equals(roots)) {
            needed.add(branch);
            branch.window.show(first, Math.max(first, last) + 1);
        }
        return distance;
    }

    @Override
    public void pause() {
        watched.forEach(branch -> branch.window.pause());
    }

    @Override
    public List<RowSpan> spans(int from, int to) {
        List<RowSpan> spans = new ArrayList<>();
        collect(roots, from, to, spans);
        return spans;
    }

    private static void collect(HierarchyBranch branch, int from, int to, List<RowSpan> spans) {
        int next = 0;
        int skipped = 0;
        for (HierarchyBranch child : branch.open.values()) {
            add(branch, Math.max(next, from - skipped), Math.min(child.index + 1, to - skipped), spans);
            next = child.index + 1;
            collect(child, from - next - skipped, to - next - skipped, spans);
            skipped += child.height;
        }
        add(branch, Math.max(next, from - skipped), Math.min(branch.count, to - skipped), spans);
    }

    private static void add(HierarchyBranch branch, int from, int to, List<RowSpan> spans) {
        if (from < to) {
            spans.add(RowSpan.of(branch.window.source(), ChildRow::entity, from, to));
        }
    }
}
