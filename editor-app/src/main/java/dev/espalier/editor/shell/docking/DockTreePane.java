package dev.espalier.editor.shell.docking;

import dev.espalier.editor.shell.docking.DockTree.Fit;
import dev.espalier.editor.shell.docking.DockTree.Leaf;
import dev.espalier.editor.shell.docking.DockTree.Split;
import dev.espalier.editor.ui.widgets.Widgets;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Function;
import javafx.geometry.Point2D;
import javafx.geometry.Rectangle2D;
import javafx.geometry.Side;
import javafx.scene.Cursor;
import javafx.scene.Node;
import javafx.scene.input.MouseEvent;
import javafx.scene.layout.Pane;
import javafx.scene.layout.Region;

/**
 * Lays docks out by a tree, with a divider to drag at each split. All are its direct children, so a dock keeps its
 * focus and its scroll position when the tree changes.
 */
final class DockTreePane extends Pane {
    /** Is told of a divider's drag. */
    interface Resizer {
        void resize(Split split, int size);
    }

    private static final double MIN_DOCK = 120;
    private static final double GRIP = 2;

    private final Function<String, Region> docks;
    private final Resizer resizer;
    private final Map<String, Divider> dividers = new HashMap<>();
    private List<Node> placed = List.of();
    private Optional<DockTree> tree = Optional.empty();

    DockTreePane(Function<String, Region> docks, Resizer resizer) {
        this.docks = docks;
        this.resizer = resizer;
        setMinSize(0, 0);
        setPrefSize(0, 0);
    }

    void show(Optional<DockTree> other) {
        tree = other;
        List<Node> wanted = new ArrayList<>();
        tree.ifPresent(root -> collect(root, wanted));
        getChildren()
                .removeAll(placed.stream().filter(it -> !wanted.contains(it)).toList());
        dividers.values().retainAll(wanted);
        // Tab moves the focus in the order of the children.
        int at = 0;
        for (Node node : wanted) {
            if (!getChildren().contains(node)) {
                getChildren().add(at, node);
            }
            at = getChildren().indexOf(node) + 1;
        }
        placed = wanted;
        requestLayout();
    }

    private void collect(DockTree node, List<Node> into) {
        if (node instanceof Split split) {
            collect(isFirst(split) ? split.part() : split.main(), into);
            into.add(dividers.computeIfAbsent(split.id(), absent -> new Divider(split)));
            collect(isFirst(split) ? split.main() : split.part(), into);
        } else {
            into.add(docks.apply(((Leaf) node).id()));
        }
    }

    @Override
    protected void layoutChildren() {
        tree.ifPresent(root -> place(root, new Rectangle2D(0, 0, getWidth(), getHeight())));
    }

    private void place(DockTree node, Rectangle2D box) {
        if (!(node instanceof Split split)) {
            docks.apply(((Leaf) node).id())
                    .resizeRelocate(box.getMinX(), box.getMinY(), box.getWidth(), box.getHeight());
            return;
        }
        boolean across = split.side().isVertical();
        double room = Math.max(0, (across ? box.getWidth() : box.getHeight()) - 1);
        double part = partSize(split, room);
        double first = isFirst(split) ? part : room - part;
        place(isFirst(split) ? split.part() : split.main(), slice(box, across, 0, first));
        place(isFirst(split) ? split.main() : split.part(), slice(box, across, first + 1, room - first));
        Objects.requireNonNull(dividers.get(split.id()))
                .place(split, box, slice(box, across, first - GRIP, 1 + 2 * GRIP));
    }

    /** A small window squeezes the part without that being remembered. */
    private static double partSize(Split split, double room) {
        boolean across = split.side().isVertical();
        double wanted = split.size();
        if (has(split.part(), Fit.FOLDED)) {
            wanted = 0;
        } else if (has(split.part(), Fit.LARGE) || has(split.main(), Fit.FOLDED)) {
            wanted = room;
        } else if (has(split.main(), Fit.LARGE)) {
            wanted = 0;
        }
        double spare = room - least(split.main(), across);
        return Math.round(Math.min(room, Math.max(least(split.part(), across), Math.min(wanted, spare))));
    }

    private static double least(DockTree node, boolean across) {
        if (node instanceof Split split) {
            double part = least(split.part(), across);
            double main = least(split.main(), across);
            return split.side().isVertical() == across ? part + 1 + main : Math.max(MIN_DOCK, Math.max(part, main));
        }
        return has(node, Fit.FOLDED) ? PanelDock.HEADER : MIN_DOCK;
    }

    private static boolean has(DockTree node, Fit fit) {
        return node instanceof Leaf dock && dock.fit() == fit;
    }

    private static boolean isFirst(Split split) {
        return split.side() == Side.LEFT || split.side() == Side.TOP;
    }

    private static Rectangle2D slice(Rectangle2D box, boolean across, double from, double length) {
        return across
                ? new Rectangle2D(box.getMinX() + from, box.getMinY(), length, box.getHeight())
                : new Rectangle2D(box.getMinX(), box.getMinY() + from, box.getWidth(), length);
    }

    /** A hairline to look at, in a wider strip to grab. */
    private final class Divider extends Region {
        private Split split;
        private Rectangle2D box = Rectangle2D.EMPTY;

        Divider(Split split) {
            this.split = split;
            Widgets.styled(this, "dock-divider");
            setViewOrder(-1);
            setPickOnBounds(true);
            setOnMouseDragged(this::dragged);
        }

        void place(Split now, Rectangle2D whole, Rectangle2D strip) {
            split = now;
            box = whole;
            setCursor(split.side().isVertical() ? Cursor.H_RESIZE : Cursor.V_RESIZE);
            resizeRelocate(strip.getMinX(), strip.getMinY(), strip.getWidth(), strip.getHeight());
        }

        private void dragged(MouseEvent drag) {
            Point2D at = DockTreePane.this.sceneToLocal(drag.getSceneX(), drag.getSceneY());
            double size = switch (split.side()) {
                case LEFT -> at.getX() - box.getMinX();
                case RIGHT -> box.getMaxX() - at.getX();
                case TOP -> at.getY() - box.getMinY();
                case BOTTOM -> box.getMaxY() - at.getY();
            };
            resizer.resize(split, (int) Math.max(MIN_DOCK, size));
        }
    }
}
