package dev.espalier.editor.panels.viewport.tools;

import dev.espalier.ecs.internal.level.geometry.Affine2D;
import dev.espalier.editor.panels.viewport.arrange.ArrangeChange;
import dev.espalier.editor.panels.viewport.grid.SnapSettings;
import javafx.geometry.Point2D;
import org.jspecify.annotations.Nullable;

/** Moves the dragged entities by an offset from where they started, with snapping. */
public final class SnappedMove {
    /** Values change in the largest round step that moves a thing by no more than this on screen. */
    public static final double STEP_PIXELS = 5;

    /** The directions in which a move may go. */
    enum Axis {
        X,
        Y,
        BOTH
    }

    private SnappedMove() {}

    /**
     * With a grid, the leader's origin snaps to it, or the first entity's if the leader is not dragged. The rest keep
     * their distances.
     */
    static void by(
            ArrangeChange change, long leader, Point2D offset, Axis axis, @Nullable SnapSettings snap, double zoom) {
        double dx = axis == Axis.Y ? 0 : offset.getX();
        double dy = axis == Axis.X ? 0 : offset.getY();
        if (snap == null || change.held().isEmpty()) {
            change.held().forEach(one -> one.shiftRounded(dx, dy, STEP_PIXELS / zoom));
            return;
        }
        Affine2D from = change.held().stream()
                .filter(one -> one.entity() == leader)
                .findFirst()
                .orElse(change.held().get(0))
                .world();
        Point2D to = snap.place(from.tx() + dx, from.ty() + dy);
        change.held()
                .forEach(one -> one.shift(
                        axis == Axis.Y ? 0 : to.getX() - from.tx(), axis == Axis.X ? 0 : to.getY() - from.ty()));
    }
}
