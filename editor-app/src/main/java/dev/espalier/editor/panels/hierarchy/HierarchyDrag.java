package dev.espalier.editor.panels.hierarchy;

import dev.espalier.editor.document.session.WorldSession;
import dev.espalier.editor.ui.paging.VirtualRows;
import java.util.List;
import java.util.Objects;
import java.util.function.IntToDoubleFunction;
import javafx.animation.Animation;
import javafx.animation.KeyFrame;
import javafx.animation.PauseTransition;
import javafx.animation.Timeline;
import javafx.css.PseudoClass;
import javafx.scene.Cursor;
import javafx.scene.control.Label;
import javafx.scene.layout.Pane;
import javafx.scene.layout.Region;
import javafx.util.Duration;
import org.jspecify.annotations.Nullable;

/** Handles a drag of the selection in the tree: marks the drop target, scrolls at the edges, and unfolds on hover. */
final class HierarchyDrag {
    private static final PseudoClass INTO = PseudoClass.getPseudoClass("into");
    private static final PseudoClass REFUSED = PseudoClass.getPseudoClass("refused");
    private static final String CYCLE = "An entity cannot go inside itself";
    private static final double ROW = VirtualRows.ROW_HEIGHT;

    private final WorldSession session;
    private final HierarchyModel model;
    private final EntityActions actions;
    private final VirtualRows<?> rows;
    private final IntToDoubleFunction indent;
    private final Region marker = new Region();
    private final Label refusal = new Label(CYCLE);
    private final Pane overlay = new Pane(marker, refusal);
    private final Timeline edgeScroll = new Timeline(new KeyFrame(Duration.millis(30), frame -> scrollAtEdge()));
    private final PauseTransition hover = new PauseTransition(Duration.millis(600));
    private boolean active;
    private double pointerX;
    private double pointerY;
    private @Nullable HierarchyDropTarget drop;
    private @Nullable String hovered;

    /** Takes the left edge of the names at each depth from {@code indent}. */
    HierarchyDrag(
            WorldSession session,
            HierarchyModel model,
            EntityActions actions,
            VirtualRows<?> rows,
            IntToDoubleFunction indent) {
        this.session = session;
        this.model = model;
        this.actions = actions;
        this.rows = rows;
        this.indent = indent;
        marker.getStyleClass().add("drop-marker");
        marker.setManaged(false);
        refusal.getStyleClass().add("drop-refusal");
        refusal.setManaged(false);
        overlay.setMouseTransparent(true);
        overlay.setVisible(false);
        edgeScroll.setCycleCount(Animation.INDEFINITE);
        hover.setOnFinished(finished -> {
            if (hovered != null) {
                model.tree().setUnfolded(hovered, true);
            }
        });
        model.scroll().onChange(this::mark);
    }

    /** The marks, to be laid over the rows. */
    Pane overlay() {
        return overlay;
    }

    boolean isActive() {
        return active;
    }

    void start() {
        active = true;
        rows.setCursor(Cursor.CLOSED_HAND);
        edgeScroll.play();
    }

    void moveTo(double x, double y) {
        pointerX = x;
        pointerY = y;
        mark();
    }

    void finish() {
        HierarchyDropTarget target = drop;
        List<String> dragged = session.selection().get();
        cancel();
        if (target != null && target.refused()) {
            session.announce(CYCLE);
        } else if (target != null) {
            actions.moveTo(dragged, target.parent(), target.gap());
        }
    }

    void cancel() {
        active = false;
        rows.setCursor(null);
        edgeScroll.stop();
        mark();
    }

    private boolean isOverRows() {
        return active && pointerX >= 0 && pointerX <= rows.getWidth();
    }

    private void mark() {
        double y = Math.max(0, Math.min(pointerY, rows.getHeight() - 1));
        HierarchyDropTarget target = isOverRows()
                ? HierarchyDropTarget.at(model.tree(), rows.rowAt(y), session.selection()::contains)
                : null;
        drop = target;
        boolean into = target != null && target.zone() == HierarchyDropTarget.Zone.INTO;
        String over = target != null && into && !target.refused() ? target.parent() : null;
        if (!Objects.equals(over, hovered)) {
            hovered = over;
            hover.playFromStart();
        }
        overlay.setVisible(target != null);
        if (target == null) {
            return;
        }
        double top = rows.topOf(target.row());
        if (into) {
            marker.resizeRelocate(0, top, rows.rowWidth(), ROW);
        } else {
            double left = indent.applyAsDouble(target.depth());
            marker.resizeRelocate(
                    left,
                    top - 1 + (target.zone() == HierarchyDropTarget.Zone.AFTER ? ROW : 0),
                    rows.rowWidth() - left,
                    2);
        }
        marker.pseudoClassStateChanged(INTO, into);
        marker.pseudoClassStateChanged(REFUSED, target.refused());
        refusal.setVisible(target.refused());
        refusal.autosize();
        refusal.relocate(8, top + 2 * ROW > rows.getHeight() ? top - ROW : top + ROW + 2);
    }

    private void scrollAtEdge() {
        double beyond = pointerY < ROW ? pointerY - ROW : Math.max(0, pointerY - rows.getHeight() + ROW);
        if (isOverRows() && beyond != 0) {
            model.scroll().moveTo(model.scroll().top() + beyond / ROW);
        }
    }
}
