package dev.espalier.editor.panels.viewport.spatial;

import dev.espalier.ecs.internal.level.geometry.Affine2D;
import dev.espalier.editor.panels.viewport.arrange.DraggedEntity;
import dev.espalier.editor.panels.viewport.model.ViewportModel;
import dev.espalier.editor.panels.viewport.tools.SnappedMove;
import dev.espalier.editor.panels.viewport.tools.ViewportTool;
import javafx.geometry.Point2D;

/** Decides where the pointer puts a point, and how round its numbers are. */
record PointSnapper(ViewportModel viewport) {
    private boolean snaps(ViewportTool.At at) {
        return viewport.snapping.get() != at.shortcut();
    }

    /** The corners of an area go to the corners of cells, and other points to where an entity would. */
    Point2D place(ViewportTool.At at, boolean corner) {
        if (!snaps(at)) {
            return new Point2D(at.x(), at.y());
        }
        return corner ? viewport.snap().corner(at.x(), at.y()) : viewport.snap().place(at.x(), at.y());
    }

    /** A field that counts cells has a grid of its own. */
    Point2D place(ViewportTool.At at, SpatialField field) {
        return field.cell() > 0 || field.figure() == SpatialField.Figure.RADIUS
                ? new Point2D(at.x(), at.y())
                : place(
                        at,
                        field.figure() == SpatialField.Figure.POLYGON
                                || field.figure() == SpatialField.Figure.RECTANGLE);
    }

    /** For numbers in this space. */
    int decimals(ViewportTool.At at, Affine2D toWorld) {
        int fine = DraggedEntity.decimalsFor(
                SnappedMove.STEP_PIXELS / (viewport.camera.get().zoom() * toWorld.stretch()));
        return snaps(at) ? Math.max(fine, 3) : fine;
    }
}
