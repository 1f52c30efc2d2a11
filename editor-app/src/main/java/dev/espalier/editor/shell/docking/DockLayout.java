package dev.espalier.editor.shell.docking;

import dev.espalier.editor.shell.docking.DockTree.Fit;
import dev.espalier.editor.shell.docking.DockTree.Leaf;
import dev.espalier.editor.shell.docking.DockTree.Split;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import javafx.geometry.Rectangle2D;
import javafx.geometry.Side;
import org.jspecify.annotations.Nullable;

/**
 * An arrangement of panels, which are named by their titles. A preset's own docks stay in the tree while they are
 * empty, so that every panel has a place to go back to.
 *
 * @param visible the panels that the user has shown or hidden
 */
record DockLayout(DockTree tree, List<Floating> floating, Map<String, Boolean> visible) {
    private static final String ADDED = "added-";

    /** A dock in a window of its own. */
    record Floating(Leaf dock, Rectangle2D bounds) {}

    DockLayout {
        floating = List.copyOf(floating);
        visible = Map.copyOf(visible);
    }

    Stream<Leaf> docks() {
        return Stream.concat(tree.leaves(), floating.stream().map(Floating::dock));
    }

    /** The dock that the user has put a panel into. */
    Optional<Leaf> dockOf(String panel) {
        return docks().filter(dock -> dock.panels().contains(panel)).findFirst();
    }

    DockLayout withVisible(String panel, boolean shown) {
        Map<String, Boolean> next = new HashMap<>(visible);
        next.put(panel, shown);
        return new DockLayout(tree, floating, next);
    }

    DockLayout withFit(String dock, Fit fit) {
        return mapDocks(it -> it.id().equals(dock) ? it.with(fit) : it);
    }

    DockLayout withSize(String split, int size) {
        return with(tree.map(node -> node instanceof Split it && it.id().equals(split)
                ? new Split(split, it.side(), size, it.part(), it.main())
                : node));
    }

    DockLayout withBounds(String dock, Rectangle2D bounds) {
        return new DockLayout(
                tree,
                floating.stream()
                        .map(it -> it.dock().id().equals(dock) ? new Floating(it.dock(), bounds) : it)
                        .toList(),
                visible);
    }

    /** Sends a panel back to its {@link PanelHome}. */
    DockLayout sendingHome(String panel) {
        return without(panel).withoutEmptyDocks();
    }

    /** Puts these panels into a dock in this order. Those that only other tabs have stay in it, after them. */
    DockLayout joining(String dock, List<String> order) {
        DockLayout next = this;
        for (String panel : order) {
            next = next.without(panel);
        }
        return next.mapDocks(it -> it.id().equals(dock)
                        ? it.with(Stream.concat(order.stream(), it.panels().stream())
                                .toList())
                        : it)
                .withoutEmptyDocks();
    }

    /** Gives a panel a new dock at one side of another, or of the whole area if {@code beside} is null. */
    DockLayout splitting(String panel, @Nullable String beside, Side side, int size) {
        Leaf added = new Leaf(freeId()).with(List.of(panel));
        DockLayout rest = without(panel);
        UnaryOperator<DockTree> split = main -> new Split(added.id(), side, size, added, main);
        return rest.with(
                        beside == null
                                ? split.apply(rest.tree)
                                : rest.tree.map(node ->
                                        node instanceof Leaf it && it.id().equals(beside) ? split.apply(it) : node))
                .withoutEmptyDocks();
    }

    DockLayout floatingAt(String panel, Rectangle2D bounds) {
        DockLayout rest = without(panel);
        List<Floating> next = new ArrayList<>(rest.floating);
        next.add(new Floating(new Leaf(freeId()).with(List.of(panel)), bounds));
        return new DockLayout(rest.tree, next, visible).withoutEmptyDocks();
    }

    private DockLayout with(DockTree otherTree) {
        return new DockLayout(otherTree, floating, visible);
    }

    private DockLayout without(String panel) {
        return mapDocks(dock ->
                dock.with(dock.panels().stream().filter(it -> !it.equals(panel)).toList()));
    }

    private DockLayout mapDocks(UnaryOperator<Leaf> change) {
        return new DockLayout(
                tree.map(node -> node instanceof Leaf dock ? change.apply(dock) : node),
                floating.stream()
                        .map(it -> new Floating(change.apply(it.dock()), it.bounds()))
                        .toList(),
                visible);
    }

    private DockLayout withoutEmptyDocks() {
        return new DockLayout(
                tree.filter(dock ->
                                !dock.id().startsWith(ADDED) || !dock.panels().isEmpty())
                        .orElseThrow(),
                floating.stream().filter(it -> !it.dock().panels().isEmpty()).toList(),
                visible);
    }

    /** A split can outlive the dock that it was made for, so its name is taken too. */
    private String freeId() {
        Set<String> taken = new HashSet<>();
        docks().forEach(dock -> taken.add(dock.id()));
        addSplitIds(tree, taken);
        int number = 1;
        while (taken.contains(ADDED + number)) {
            number++;
        }
        return ADDED + number;
    }

    private static void addSplitIds(DockTree node, Set<String> ids) {
        if (node instanceof Split split) {
            ids.add(split.id());
            addSplitIds(split.part(), ids);
            addSplitIds(split.main(), ids);
        }
    }
}
