package dev.espalier.editor.panels.tiles;

import dev.espalier.ecs.draw.TileCollider;
import dev.espalier.ecs.internal.level.geometry.Affine2D;
import dev.espalier.editor.panels.viewport.render.ViewportCamera;
import dev.espalier.editor.panels.viewport.tools.ViewportTool;
import java.util.Arrays;
import java.util.List;
import javafx.beans.property.BooleanProperty;
import javafx.beans.property.SimpleBooleanProperty;
import javafx.scene.canvas.GraphicsContext;
import org.jspecify.annotations.Nullable;

/** Draws the collision shapes of the visible tile layers over the viewport, as a game gets them. */
final class TileCollisionOverlay implements ViewportTool {
    /** Below this size of a cell on screen the outlines would only be a tint, and be very many. */
    private static final double MIN_CELL_PIXELS = 6;

    final BooleanProperty shown = new SimpleBooleanProperty();

    private final TilesModel model;

    TileCollisionOverlay(TilesModel model) {
        this.model = model;
        shown.subscribe((before, now) -> model.viewport.redrawMarks());
    }

    @Override
    public void paint(GraphicsContext g, ViewportCamera camera, @Nullable At pointer) {
        for (TileLayerView layer : shown.get() ? model.layers() : List.<TileLayerView>of()) {
            Affine2D toScreen = camera.toScreen().times(model.placeOf(layer));
            double cell = Math.max(layer.grid().cellWidth, layer.grid().cellHeight) * toScreen.stretch();
            if (layer.holdsNumbers() || !layer.isVisible() || cell < MIN_CELL_PIXELS) {
                continue;
            }
            for (TileCollider found : layer.colliders(toScreen, camera.screen())) {
                TileCollider collider = layer.isDrawnYUp() ? found.mirroredInTile() : found;
                double[] xs = new double[collider.size()];
                double[] ys = new double[collider.size()];
                Arrays.setAll(xs, collider::x);
                Arrays.setAll(ys, collider::y);
                ColliderPainter.paint(g, collider.shape().kind(), xs, ys, ColliderPainter.COLOR);
            }
        }
    }

    @Override
    public boolean claims(At at) {
        return false;
    }
}
