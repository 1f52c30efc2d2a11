package dev.espalier.editor.panels.viewport.tools;

import dev.espalier.editor.panels.viewport.arrange.ArrangeChange;
import dev.espalier.editor.panels.viewport.arrange.DraggedEntity;
import dev.espalier.editor.panels.viewport.model.ViewportModel;
import org.jspecify.annotations.Nullable;

/** Moves the selection by the arrow keys. A key that is held down is one step of the history. */
public final class KeyboardNudge {
    private final ViewportModel model;
    private final ViewportDragEdit dragging;
    private @Nullable ArrangeChange change;
    private double dx;
    private double dy;

    public KeyboardNudge(ViewportModel model, ViewportDragEdit dragging) {
        this.model = model;
        this.dragging = dragging;
    }

    /** Moves by one art pixel, or one grid cell if {@code far}, as seen on screen. Says whether anything moved. */
    public boolean step(int right, int down, boolean far) {
        if (change == null) {
            ArrangeChange grabbed = model.grab();
            if (!dragging.begin("Nudge", grabbed)) {
                return false;
            }
            change = grabbed;
            dx = 0;
            dy = 0;
        }
        double least =
                change.held().stream().mapToDouble(DraggedEntity::minStep).max().orElse(0);
        double pixel = 1 / model.pixelsPerUnit();
        dx += right * Math.max(least, far ? model.snap().width() : pixel);
        dy += (model.yUp.get() ? -down : down)
                * Math.max(least, far ? model.snap().height() : pixel);
        change.held().forEach(one -> one.shift(dx, dy));
        dragging.update();
        return true;
    }

    public void finish() {
        if (change != null) {
            change = null;
            dragging.commit();
        }
    }
}
