package dev.espalier.editor.viewport;

import dev.espalier.editor.arrange.Change;
import dev.espalier.editor.arrange.Held;
import org.jspecify.annotations.Nullable;

/** Moves the selection by the arrow keys. A key that is held down is one step of the history. */
final class Nudge {
    private final ViewportModel model;
    private final Dragging dragging;
    private @Nullable Change change;
    private double dx;
    private double dy;

    Nudge(ViewportModel model, Dragging dragging) {
        this.model = model;
        this.dragging = dragging;
    }

    /** Moves by one art pixel, or one grid cell if {@code far}, as seen on screen. Says whether anything moved. */
    boolean step(int right, int down, boolean far) {
        if (change == null) {
            Change grabbed = model.grab();
            if (!dragging.begin("Nudge", grabbed)) {
                return false;
            }
            change = grabbed;
            dx = 0;
            dy = 0;
        }
        double least = change.held().stream().mapToDouble(Held::leastStep).max().orElse(0);
        double pixel = 1 / model.pixelsPerUnit();
        dx += right * Math.max(least, far ? model.snap().width() : pixel);
        dy += (model.yUp.get() ? -down : down)
                * Math.max(least, far ? model.snap().height() : pixel);
        change.held().forEach(one -> one.shift(dx, dy));
        dragging.update();
        return true;
    }

    void finish() {
        if (change != null) {
            change = null;
            dragging.commit();
        }
    }
}
